"""The start and the goals, as places in a picture."""

from __future__ import annotations

import math
from typing import NamedTuple

from mazepipe.drawing.geometry import side_middle
from mazepipe.model.lattice import Point
from mazepipe.model.maze import Maze


class End(NamedTuple):
    """The start or a goal."""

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
            return End(grid.center(cell), None)
        doors.remove(own[which])
        return End(grid.center(cell), side_middle(grid, *own[which]))

    return [] if maze.start is None else [end(maze.start, 0), *(end(goal, -1) for goal in maze.goals)]
