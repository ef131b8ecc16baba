"""A start and its goals, and where the border opens for them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from operator import index
from typing import NamedTuple

from mazepipe.errors import InvalidMazeError
from mazepipe.model.grid import PRECISION, Grid
from mazepipe.model.lattice import Point
from mazepipe.model.maze import Maze


class Ends(NamedTuple):
    start: int
    goals: Sequence[int]
    facing: Sequence[Point] | None = None
    """For the start and then each goal, the direction (x, y) in which the border opens beside it.

    An end with no direction stays closed. With None, each end on the border opens away from the middle.
    """

    def set_on(self, maze: Maze) -> Maze:
        """The maze with these ends and their openings, and with no others and no solution."""
        start, goals = index(self.start), tuple(map(index, self.goals))
        openings = _openings(maze.grid, (start, *goals), None if self.facing is None else tuple(self.facing))
        return maze._opened_at(openings, {"start": start, "goals": goals, "solution": None})


@lru_cache(maxsize=4)  # the mazes of a batch mostly share their grid and ends
def _openings(grid: Grid, cells: tuple[int, ...], facing: tuple[Point, ...] | None) -> list[tuple[int, int]]:
    """For each cell, the border side not yet taken that best faces its way."""
    if stray := [cell for cell in cells if cell not in grid]:
        raise InvalidMazeError(f"the end {stray[0]} is not a usable cell")
    ways = [_outward(grid, cell, place == 0) for place, cell in enumerate(cells)] if facing is None else facing
    openings: list[tuple[int, int]] = []
    for cell, way in zip(cells, ways, strict=False):
        if free := [side for side in grid.border_sides(cell) if (cell, side) not in openings]:
            openings.append((cell, max(free, key=lambda side: _facing(grid, cell, side, way))))
    if grid.capabilities.tile_map:  # it has no walls to open, so only its edge can have a way out
        return [(cell, side) for cell, side in openings if grid.whole.outer(cell) >> side & 1]
    return openings


def _outward(grid: Grid, cell: int, is_start: bool) -> Point:
    (left, top, right, bottom), (x, y) = grid.bounds, grid.center(cell)
    # In a corner, west and east win over north and south.
    across = (2 * x - left - right + (-0.01 if is_start else 0.01)) / max(right - left - 1, 0.5) * 1.01
    return across, (2 * y - top - bottom) / max(bottom - top - 1, 0.5)


def _facing(grid: Grid, cell: int, side: int, way: Point) -> int:
    (x, y), (start, end) = grid.center(cell), grid.side_ends(cell, side)
    return round(((start[0] + end[0] - 2 * x) * way[0] + (start[1] + end[1] - 2 * y) * way[1]) * PRECISION)
