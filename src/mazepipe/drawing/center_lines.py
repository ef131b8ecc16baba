"""The lines along the middles of a maze's corridors."""

from collections.abc import Iterator
from itertools import pairwise

from mazepipe.drawing import geometry
from mazepipe.drawing.polylines import Segment, join, snap
from mazepipe.drawing.scene import Line
from mazepipe.model.lattice import Point
from mazepipe.model.maze import Maze

LEVEL = ("wall", "border", "tunnel", "seam")


def center_lines(maze: Maze) -> list[Line]:
    """Every corridor once. A line stops at the side of its cell where it meets an opening, a tunnel or a seam."""
    segments = ((snap(start), snap(end)) for cell in maze.grid.cells for start, end in _within(maze, cell))
    return join(((start, end) for start, end in segments if start != end), maze.grid.lattice.arc_center())


def _within(maze: Maze, cell: int) -> Iterator[Segment]:
    """From each gap to the place where a route turns off toward it, and along the middle of a ring between those."""
    grid = maze.grid
    sides = [side for side in geometry.sides_in(maze.open_sides[cell]) if grid.side_kind(cell, side) in LEVEL]
    gaps = [geometry.side_middle(grid, cell, side) for side in sides]
    turnoffs = [geometry.turnoff(grid, cell, gap) for gap in gaps]
    yield from zip(gaps, turnoffs, strict=True)
    if (hub := grid.lattice.arc_center()) is not None:
        x, y = center = grid.center(cell)

        def around_the_ring(point: Point) -> float:
            return (x - hub[0]) * (point[1] - y) - (y - hub[1]) * (point[0] - x)

        is_dead_end = len(gaps) == 1
        yield from pairwise(sorted(turnoffs + [center] * is_dead_end, key=around_the_ring))
