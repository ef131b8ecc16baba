from pydantic import Field

from mazepipe import Context, Maze, Passages, Plan, Share, Stage
from mazepipe.kernels import carving
from mazepipe.model.stairs import with_own_stairs


class Braid(Stage):
    """Turn dead ends into loops, which gives many routes."""

    name = "braid"
    main_option = "fraction"
    fraction: Share = Field(0.5, description="The share of the dead ends to remove.")

    def check(self, plan: Plan) -> None:
        plan.change_walls()

    def run(self, maze: Maze, context: Context) -> Maze:
        passages = Passages(with_own_stairs(maze), context.trace)
        passages.open_sides[:] = maze.open_sides
        carving.braid(passages.carver, context.rng, self.fraction)
        return maze.replace(open_sides=bytes(passages.open_sides), solution=None)
