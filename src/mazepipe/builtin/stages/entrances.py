from typing import Self

from pydantic import Field, InstanceOf, model_validator

from mazepipe import Context, DelegatingStage, Ends, GivenEnds, Maze, Placement, Plan


class Entrances(GivenEnds, DelegatingStage):
    """Choose the start and the goal, and open the outer border beside them.

    A placement chooses them, unless you give them yourself. If you give only one, it chooses the other.
    """

    name = "entrances"
    main_option = delegate_key = "placement"
    delegate_kind = Placement
    default_delegate = "corners"

    delegate: InstanceOf[Placement] = Field(exclude=True)
    open: bool = Field(True, description="Open the border beside each end that lies on it.")

    @model_validator(mode="after")
    def _both_ends_or_a_placement(self) -> Self:
        if (
            self.start is not None
            and (self.goal is not None or self.goals)
            and self.delegate.name != self.default_delegate
        ):
            raise ValueError("give a placement, or start and goal, not both")
        return self

    def check(self, plan: Plan) -> None:
        plan.change_ends()
        start, goals = self.given_ends(plan.grid)
        if start is None or not goals:
            self.delegate.check(plan)

    def run(self, maze: Maze, context: Context) -> Maze:
        if maze.start is not None:
            context.note("entrances replaced the earlier start and goal")
        start, goals = self.given_ends(maze.grid)
        if start is not None and goals:
            maze = Ends(start, goals).set_on(maze)
        elif start is not None or goals:
            maze = self.delegate.complete(maze, start, goals, context.rng).set_on(maze)
        else:
            maze = self.delegate.apply(maze, context.rng)
        return maze if self.open else maze.with_openings([])
