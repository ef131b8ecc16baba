"""The start and the goals, as places in a picture, and the free space around them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from mazepipe.drawing.boxes import Box
from mazepipe.drawing.geometry import rim_lines, side_middle
from mazepipe.drawing.polylines import Segment
from mazepipe.drawing.scene import flatten
from mazepipe.drawing.styles.base import Proportions
from mazepipe.model.grid import Grid
from mazepipe.model.lattice import Point
from mazepipe.model.maze import Maze


class End(NamedTuple):
    """The start or a goal."""

    cell: int
    center: Point
    door: Point | None
    """The middle of the opening beside it, if it has one."""

    @property
    def outward(self) -> Point:
        assert self.door is not None
        distance = math.dist(self.center, self.door)
        return (self.door[0] - self.center[0]) / distance, (self.door[1] - self.center[1]) / distance


def ends_of(maze: Maze) -> list[End]:
    """The start and then the goals, or nothing for a maze without them."""
    grid, doors = maze.grid, sorted(maze.openings, reverse=True)  # where one cell has both, the start takes the west

    def end(cell: int, which: int) -> End:
        if not (own := [door for door in doors if door[0] == cell]):
            return End(cell, grid.center(cell), None)
        doors.remove(own[which])
        return End(cell, grid.center(cell), side_middle(grid, *own[which]))

    return [] if maze.start is None else [end(maze.start, 0), *(end(goal, -1) for goal in maze.goals)]


def outer_lines(grid: Grid, proportions: Proportions) -> list[Segment]:
    """The border that whatever stands around a maze must keep clear of."""
    if grid.capabilities.tile_map:
        corners = proportions.extent.outline
        return [*pairwise([*corners, corners[0]])]
    return [segment for outline in rim_lines(grid) for segment in pairwise(flatten(outline, 0.02))]


def is_outside(box: Box, border: Sequence[Segment]) -> bool:
    (x, y), is_inside = box.center, False
    for (x1, y1), (x2, y2) in border:
        if (y1 < box.top and y2 < box.top) or (y1 > box.bottom and y2 > box.bottom):
            continue
        if (y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1):
            is_inside = not is_inside
        if min(x1, x2) <= box.right and max(x1, x2) >= box.left:
            sides = {(x2 - x1) * (corner[1] - y1) > (y2 - y1) * (corner[0] - x1) for corner in box.outline}
            if len(sides) == 2:
                return False
    return not is_inside
