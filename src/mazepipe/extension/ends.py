"""The options by which a stage is told a start and goals."""

from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, NonNegativeInt, model_validator

from mazepipe.model.grid import Grid
from mazepipe.options import Options


def _split_at_comma(place: Any) -> Any:
    return place.strip("()").split(",") if isinstance(place, str) and "," in place else place


Place = Annotated[tuple[NonNegativeInt, NonNegativeInt] | NonNegativeInt, BeforeValidator(_split_at_comma)]


class GivenEnds(Options):
    start: Place | None = Field(default=None, description="[x, y] or a cell's number.")
    goal: Place | None = Field(default=None, description="[x, y] or a cell's number.")
    goals: tuple[Place, ...] = Field(default=(), description="Several goals; a route goes to the nearest.")

    @model_validator(mode="after")
    def _one_way_to_give_goals(self) -> Self:
        if self.goal is not None and self.goals:
            raise ValueError("give goal or goals, not both")
        return self

    def given_ends(self, grid: Grid) -> tuple[int | None, tuple[int, ...]]:
        places = self.goals if self.goal is None else (self.goal,)
        if self.start is None and not places:
            return None, ()
        start = None if self.start is None else grid.locate(self.start, "the start")
        return start, tuple(dict.fromkeys(grid.locate(place, "the goal") for place in places))
