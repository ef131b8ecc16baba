from collections.abc import Sequence

from pydantic import Field

from mazepipe import Ends, InputError, Maze, Placement, Plan, Rejected, Rng

RANDOM_STARTS = 8


class Inside(Placement):
    """Any two cells with a route between them, chosen at random. The border stays closed."""

    name = "inside"
    min_steps: int = Field(1, ge=1, description="The shortest route between them has at least this many steps.")

    def check(self, plan: Plan) -> None:
        if self.min_steps >= (cells := len(plan.grid.cells)):
            message = f"no route in {cells:,} cells has {self.min_steps:,} steps"
            raise InputError(message, key=("min_steps",), suggestion="lower it, or use a larger grid")

    def place(self, maze: Maze, rng: Rng) -> Ends:
        cells = maze.grid.cells
        for _ in range(RANDOM_STARTS):
            steps = maze.distances(start := rng.choice(cells))
            if max(steps) >= self.min_steps:
                break
        else:  # in a perfect maze, the cell that is farthest from any other begins a longest route
            steps = maze.distances(start := steps.index(max(steps)))
        return Ends(start, (self._far_enough(steps, rng),), facing=())

    def complete(self, maze: Maze, start: int | None, goals: Sequence[int], rng: Rng) -> Ends:
        if start is None:
            return Ends(self._far_enough(maze.distances(*goals), rng), goals, facing=())
        return Ends(start, (self._far_enough(maze.distances(start), rng),), facing=())

    def _far_enough(self, steps: list[int], rng: Rng) -> int:
        if cells := [cell for cell, far in enumerate(steps) if far >= self.min_steps]:
            return rng.choice(cells)
        raise Rejected(f"no ends were found {self.min_steps} steps apart", max(steps), self.min_steps - max(steps))
