from typing import Literal, Self

from pydantic import Field, model_validator

from mazepipe.builtin.stages import placements
from mazepipe.extension.context import Context, Plan
from mazepipe.extension.ends import GivenEnds
from mazepipe.extension.kinds import Stage
from mazepipe.model.maze import Maze


class Entrances(GivenEnds, Stage):
    """Choose the start and the goal, and open the outer border beside them.

    corners: top left to bottom right. opposite: the middle of the top to the middle of the bottom.
    longest: the two border cells that are the most steps apart. center: from the top to the central cell.
    random: two border cells. Or give the ends yourself.
    """

    name = "entrances"
    main_option = "placement"
    placement: Literal["corners", "opposite", "longest", "center", "random"] = Field(
        "corners", description="Where the ends go, unless they are given."
    )

    @model_validator(mode="after")
    def _both_ends_or_a_placement(self) -> Self:
        if (self.start is None) != (self.goal is None and not self.goals):
            raise ValueError("give both start and goal, or neither")
        if self.start is not None and "placement" in self.model_fields_set:
            raise ValueError("give a placement, or start and goal, not both")
        return self

    def check(self, plan: Plan) -> None:
        plan.require_maze()
        self.given_ends(plan.grid)
        plan.has_ends, plan.has_solution = True, False

    def run(self, maze: Maze, context: Context) -> Maze:
        grid = maze.grid
        start, goals = self.given_ends(grid)
        if start is not None:
            ends = placements.open_beside(grid, start, goals)
        elif self.placement == "longest":
            ends = placements.longest(maze)
        elif self.placement == "random":
            ends = placements.at_random(grid, context.rng)
        else:
            ends = placements.by_shape(grid, self.placement)
        if maze.start is not None:
            context.note("entrances replaced the earlier start and goal")
        # A tile map has no walls to open, so only its edge can have a way out.
        openings = [
            (cell, side) for cell, side in ends.openings if not grid.capabilities.tile_map or _at_edge(maze, cell, side)
        ]
        return maze.with_openings(openings, start=ends.start, goals=ends.goals, solution=None)


def _at_edge(maze: Maze, cell: int, side: int) -> bool:
    return bool(maze.grid.whole.outer(cell) >> side & 1)
