"""Where the ends of a maze go. Positions are rounded to integers, so that ties fall alike everywhere."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from mazepipe.kernels import measuring, searching
from mazepipe.kernels.rng import Rng
from mazepipe.model.grid import EAST, WEST, Grid
from mazepipe.model.lattice import Point
from mazepipe.model.maze import Maze

WESTWARD, EASTWARD, NORTHWARD, SOUTHWARD = (-1, 0), (1, 0), (0, -1), (0, 1)
PRECISION = 4096


class Ends(NamedTuple):
    start: int
    goals: tuple[int, ...]
    openings: Sequence[tuple[int, int]]


class _Border:
    """A grid's outer border, and the placements that rest on it alone. The mazes of a batch share one."""

    def __init__(self, grid: Grid) -> None:
        self.sides: dict[int, list[int]] = {}
        for cell, side in grid.border:
            self.sides.setdefault(cell, []).append(side)
        if grid.capabilities.tile_map:
            self.sides = {cell: self.sides.get(cell, []) for cell in _outermost_tiles(grid)}
        self.cells = list(self.sides)
        self.placed: dict[str, Ends] = {}


def _outermost_tiles(grid: Grid) -> list[int]:
    """A tile map's inner walls all touch its outer one, so its border is its edge and the ring inside that wall."""
    width, at_edge = grid.width, grid.whole.outer
    inner = [cell for cell in grid.cells if not at_edge(cell)]
    columns = {cell % width for cell in inner}
    ring_rows = (inner[0] // width, inner[-1] // width) if inner else ()
    ring_columns = (min(columns), max(columns)) if inner else ()
    return [cell for cell in grid.cells if at_edge(cell) or cell // width in ring_rows or cell % width in ring_columns]


_borders: WeakKeyDictionary[Grid, _Border] = WeakKeyDictionary()


def _border(grid: Grid) -> _Border:
    if (border := _borders.get(grid)) is None:
        border = _borders[grid] = _Border(grid)
    return border


def by_shape(grid: Grid, placement: str) -> Ends:
    """The placements `corners`, `opposite` and `center`."""
    if placement == "corners" and grid.is_plain_square:  # known without measuring a long border
        return Ends(0, (grid.size - 1,), [(0, WEST), (grid.size - 1, EAST)])
    border = _border(grid)
    if placement not in border.placed:
        left, top, right, bottom = grid.bounds
        middle = (left + right) / 2
        first, last, toward = {
            "corners": ((left, top), (right, bottom), (WESTWARD, EASTWARD)),
            "opposite": ((middle, top), (middle, bottom), (NORTHWARD, SOUTHWARD)),
            "center": ((middle, top), (middle, (top + bottom) / 2), (NORTHWARD,)),
        }[placement]
        start = _nearest(grid, border.cells, first)
        others = (cell for cell in (grid.cells if placement == "center" else border.cells) if cell != start)
        goal = _nearest(grid, others, last) if grid.table.usable > 1 else start
        border.placed[placement] = Ends(start, (goal,), _openings(grid, zip((start, goal), toward, strict=False)))
    return border.placed[placement]


def at_random(grid: Grid, rng: Rng) -> Ends:
    cells = _border(grid).cells
    first = rng.randrange(len(cells))
    second = (first + 1 + rng.randrange(max(len(cells) - 1, 1))) % len(cells)
    return open_beside(grid, cells[first], (cells[second],))


def open_beside(grid: Grid, start: int, goals: tuple[int, ...]) -> Ends:
    """Open each end that lies on the border, on the side that faces most away from the middle."""
    left, top, right, bottom = grid.bounds
    width, height = right - left, bottom - top
    ways = []
    for number, cell in enumerate((start, *goals)):
        if cell in _border(grid).sides:
            x, y = grid.center(cell)
            # In a corner, west and east win over north and south, as they do under `corners`.
            across = (2 * x - left - right + (0.01 if number else -0.01)) / max(width - 1, 0.5) * 1.01
            ways.append((cell, (across, (2 * y - top - bottom) / max(height - 1, 0.5))))
    return Ends(start, goals, _openings(grid, ways))


def _openings(grid: Grid, ways: Iterable[tuple[int, Point]]) -> list[tuple[int, int]]:
    """For each cell, the border side not yet taken that best faces that way."""
    openings: list[tuple[int, int]] = []
    for cell, way in ways:
        if free := [side for side in _border(grid).sides[cell] if (cell, side) not in openings]:
            openings.append((cell, max(free, key=lambda side: _facing(grid, cell, side, way))))
    return openings


def _facing(grid: Grid, cell: int, side: int, way: Point) -> int:
    (x, y), (start, end) = grid.center(cell), grid.side_ends(cell, side)
    return round(((start[0] + end[0] - 2 * x) * way[0] + (start[1] + end[1] - 2 * y) * way[1]) * PRECISION)


def _nearest(grid: Grid, cells: Iterable[int], target: Point) -> int:
    def squared_distance(cell: int) -> int:
        x, y = grid.center(cell)
        return round(((x - target[0]) * (x - target[0]) + (y - target[1]) * (y - target[1])) * PRECISION)

    return min(cells, key=squared_distance)


def longest(maze: Maze) -> Ends:
    part_of = measuring.parts(maze.grid.table, maze.open_sides)
    by_part: dict[int, list[int]] = {}
    for cell in _border(maze.grid).cells:
        by_part.setdefault(part_of[cell], []).append(cell)
    _, start, goal = max((_farthest_pair(maze, cells) for cells in by_part.values()), key=lambda pair: pair[0])
    return open_beside(maze.grid, min(start, goal), (max(start, goal),))


def _farthest_pair(maze: Maze, cells: list[int]) -> tuple[int, int, int]:
    """(steps, cell, cell), exactly, without a search from every cell.

    Two cells are no farther apart than the sum of their distances from any third. With that third halfway
    along a long route, few cells are far enough out to be worth a search of their own.
    """

    def search(source: int) -> tuple[array[int], int]:
        steps = searching.distances(maze.grid.table, maze.open_sides, [source])
        return steps, max(cells, key=steps.__getitem__)

    if len(cells) == 1:
        return 0, cells[0], cells[0]
    _, first = search(cells[0])
    steps, halfway = search(first)
    best = steps[halfway], first, halfway
    for _ in range(best[0] // 2):
        halfway = min(maze.exits(halfway), key=steps.__getitem__)
    from_halfway, _ = search(halfway)
    bound = dict.fromkeys(cells, maze.grid.size)
    for cell in sorted(cells, key=from_halfway.__getitem__, reverse=True):
        if 2 * from_halfway[cell] <= best[0]:
            break
        if bound[cell] > best[0]:
            steps, farthest = search(cell)
            if steps[farthest] > best[0]:
                best = steps[farthest], cell, farthest
            bound = {other: min(most, steps[other] + steps[farthest]) for other, most in bound.items()}
    return best
