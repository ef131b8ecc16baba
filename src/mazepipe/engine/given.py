from typing import Any

from pydantic import Field, InstanceOf

from mazepipe.extension.context import Context, Plan
from mazepipe.extension.stages import Stage
from mazepipe.model.maze import Maze


class Given(Stage):
    """Begin with a maze that the program already has."""

    name = "given"
    shapes = False
    maze: InstanceOf[Maze]
    notes: tuple[str, ...] = ()
    data: dict[str, Any] = Field(default_factory=dict)

    def check(self, plan: Plan) -> None:
        plan.begin_with(self.maze)

    def run(self, maze: Maze, context: Context) -> Maze:
        context.notes += self.notes
        context.data |= self.data
        return self.maze
