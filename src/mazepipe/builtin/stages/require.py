from collections.abc import Mapping
from typing import Any, Self

from pydantic import ConfigDict, Field, NonNegativeInt, model_validator

from mazepipe.errors import Rejected
from mazepipe.extension.context import Context, Plan
from mazepipe.extension.kinds import Stage
from mazepipe.model.maze import Maze
from mazepipe.options import Options

OF_THE_WALLS = ("dead_ends", "junctions", "loops")


class Range(Options):
    """From min to max, both included. A lone number means exactly that."""

    model_config = ConfigDict(json_schema_extra={"x-lone-value": {"type": "integer"}})

    min: NonNegativeInt = 0
    max: NonNegativeInt | None = None

    @model_validator(mode="before")
    @classmethod
    def _a_lone_value_is_exact(cls, given: Any) -> Any:
        return given if isinstance(given, Mapping | Range) else {"min": given, "max": given}

    @model_validator(mode="after")
    def _not_empty(self) -> Self:
        if self.max is not None and self.min > self.max:
            raise ValueError("min is above max, so no maze could pass")
        return self

    def miss(self, value: int) -> int:
        return max(self.min - value, 0 if self.max is None else value - self.max, 0)

    def __str__(self) -> str:
        if self.max is None:
            return f"at least {self.min}"
        if self.min == self.max:
            return f"exactly {self.min}"
        return f"from {self.min} to {self.max}" if self.min else f"at most {self.max}"


class Require(Stage):
    """Replace each maze whose statistics fall outside these ranges, each {min: ..., max: ...} or one number."""

    name = "require"
    shapes = False

    solution_steps: Range | None = Field(None, description="Moves from the start to the goal.")
    solution_turns: Range | None = Field(None, description="Changes of direction on the route.")
    decisions: Range | None = Field(None, description="Cells on the route with a choice of ways on.")
    dead_ends: Range | None = Field(None, description="Cells with exactly one passage.")
    junctions: Range | None = Field(None, description="Cells with three passages or more.")
    loops: Range | None = Field(None, description="Passages beyond those of a perfect maze.")
    difficulty: Range | None = Field(None, description="The effort of solving, by version 1 of the formula.")

    def _ranges(self) -> dict[str, Range]:
        return {name: wanted for name, wanted in self if wanted is not None}

    @model_validator(mode="after")
    def _some_range(self) -> Self:
        if not self._ranges():
            raise ValueError("give a range, as in {solution_steps: {min: 40}}")
        return self

    def check(self, plan: Plan) -> None:
        plan.require_maze()
        if self._ranges().keys() - OF_THE_WALLS:
            plan.require_solution()

    def run(self, maze: Maze, context: Context) -> Maze:
        for name, wanted in self._ranges().items():
            value = getattr(maze.stats, name)
            if value is None:
                raise Rejected(f"{name} could not be measured")
            if miss := wanted.miss(value):
                raise Rejected(f"{name} was not {wanted}", value, miss)
        return maze
