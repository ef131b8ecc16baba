"""The options of reading a photo, and the ends in pixels."""

from typing import Annotated, Literal

from pydantic import Field, PositiveInt

from mazepipe.errors import Problem
from mazepipe.options import Options

Pixel = tuple[float, float]
"""An x and a y in the original picture."""


WallOption = Annotated[
    Literal["dark", "light"] | None, Field(description="Which pixels are walls. By default the picture shows which.")
]
PageOption = Annotated[PositiveInt, Field(description="The page of a PDF, counted from 1.")]


class PhotoOptions(Options):
    wall: WallOption = None
    page: PageOption = 1
    threshold: float | None = Field(
        None,
        gt=0,
        lt=1,
        description="The least ink that is a wall, as a share of the usual wall's. Paler lines are then ignored.",
    )


class PhotoProblem(Problem):
    """One that a picture of what was taken for walls would explain."""


class PixelEnds(Options):
    start: Pixel | None = None
    goal: Pixel | None = None
    goals: tuple[Pixel, ...] = ()
