from typing import Self

from pydantic import Field, InstanceOf, model_validator

from mazepipe import Context, DelegatingStage, Ends, GivenEnds, Maze, Placement, Plan


class Entrances(GivenEnds, DelegatingStage):
    """Choose the start and the goal, and open the outer border beside them.

    A placement chooses them, unless you give them yourself.
    """

    name = "entrances"
    main_option = delegate_key = "placement"
    delegate_kind = Placement
    default_delegate = "corners"

    delegate: InstanceOf[Placement] = Field(exclude=True)

    @model_validator(mode="after")
    def _both_ends_or_a_placement(self) -> Self:
        if (self.start is None) != (self.goal is None and not self.goals):
            raise ValueError("give both start and goal, or neither")
        if self.start is not None and self.delegate.name != self.default_delegate:
            raise ValueError("give a placement, or start and goal, not both")
        return self

    def check(self, plan: Plan) -> None:
        plan.change_ends()
        if self.given_ends(plan.grid)[0] is None:
            self.delegate.check(plan)

    def run(self, maze: Maze, context: Context) -> Maze:
        if maze.start is not None:
            context.note("entrances replaced the earlier start and goal")
        start, goals = self.given_ends(maze.grid)
        return self.delegate.apply(maze, context.rng) if start is None else Ends(start, goals).set_on(maze)
