"""The part of a maze that a window shows, as characters. Its cost follows the window's size, not the maze's."""

from collections.abc import Iterable, Mapping
from itertools import groupby, pairwise
from typing import NamedTuple

from mazepipe.drawing.backends.characters import BOX_POSTS
from mazepipe.model.blocks import WALL, Blocks
from mazepipe.model.grid import Grid
from mazepipe.model.maze import Maze

CELL_COLUMNS, CELL_ROWS = 4, 2
TILE_COLUMNS = 2
"""A character is about half as wide as it is high."""
SCROLL_MARGIN = 0.35
"""The share of the window that stays in sight ahead of the player."""


class Span(NamedTuple):
    text: str
    style: str = ""
    """As blessed names it."""


Size = tuple[int, int]
"""Columns and rows."""


def can_draw(grid: Grid) -> bool:
    return grid.capabilities.rows_and_columns and not grid.crossings


class Board:
    def __init__(self, maze: Maze) -> None:
        self._blocks = Blocks.of(maze)
        self._solid = maze.grid.capabilities.tile_map
        # A tile's mark stands in the first of its two columns, and so does the wall that ends a row.
        self.columns = self._blocks.columns * TILE_COLUMNS - (not self._solid)
        self.rows = self._blocks.rows
        self._left = self._top = 0
        self._window = self.columns, self.rows

    def tile_of(self, cell: int) -> int:
        return self._blocks.tile_of(cell)

    def tiles_along(self, cells: Iterable[int]) -> list[int]:
        """The tiles of a walk's cells, and of the gaps between them."""
        tiles = list(map(self._blocks.tile_of, cells))
        if self._solid:
            return tiles
        return tiles + [(tile + following) // 2 for tile, following in pairwise(tiles)]

    def follow(self, cell: int, window: Size) -> None:
        """Scroll as little as keeps the cell well inside the window."""
        x, y = self._place(cell)
        self._left = _scrolled(self._left, x, window[0], self.columns)
        self._top = _scrolled(self._top, y, window[1], self.rows)
        self._window = window

    def shows(self, cell: int) -> bool:
        x, y = self._place(cell)
        return 0 <= x - self._left < self._window[0] and 0 <= y - self._top < self._window[1]

    def lines(self, marks: Mapping[int, Span]) -> list[list[Span]]:
        """The window's rows, with these marks on their tiles."""
        columns = range(self._left, self._left + self._window[0])
        lines = []
        for y in range(self._top, self._top + self._window[1]):
            runs = groupby((self._character(x, y, marks) for x in columns), key=lambda span: span[1])
            lines.append([Span("".join(text for text, _ in run), style) for style, run in runs])
        return lines

    def _place(self, cell: int) -> tuple[int, int]:
        y, x = divmod(self.tile_of(cell), self._blocks.columns)
        return x * TILE_COLUMNS, y

    def _character(self, x: int, y: int, marks: Mapping[int, Span]) -> tuple[str, str]:
        if not (0 <= x < self.columns and 0 <= y < self.rows):
            return " ", ""
        column, is_second = divmod(x, TILE_COLUMNS)
        if self._solid and self._is_wall(column, y):
            return "█", ""
        if not self._solid and (wall := self._thin_wall(x, y)):
            return wall, ""
        return (not is_second and marks.get(y * self._blocks.columns + column)) or (" ", "")

    def _thin_wall(self, x: int, y: int) -> str:
        is_wall, column = self._is_wall, x // CELL_COLUMNS * 2
        if x % CELL_COLUMNS:
            return "─" * (y % CELL_ROWS == 0 and is_wall(column + 1, y))
        if y % CELL_ROWS:
            return "│" * is_wall(column, y)
        around = (column, y - 1), (column + 1, y), (column, y + 1), (column - 1, y)
        return BOX_POSTS[sum(is_wall(*tile) << side for side, tile in enumerate(around))]

    def _is_wall(self, column: int, row: int) -> bool:
        blocks = self._blocks
        inside = 0 <= column < blocks.columns and 0 <= row < blocks.rows
        return inside and blocks.tiles[row * blocks.columns + column] == WALL


def _scrolled(first: int, player: int, window: int, whole: int) -> int:
    """The first column or row to show. It is negative for a maze that fits, which centers it."""
    if whole <= window:
        return -((window - whole) // 2)
    margin = int(window * SCROLL_MARGIN)
    first = min(max(first, player + margin - window + 1), player - margin)
    return min(max(first, 0), whole - window)
