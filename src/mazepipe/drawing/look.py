"""The options that say how a maze looks."""

from typing import Any, Literal, TypeVar, cast

from pydantic import Field

from mazepipe.drawing.units import TRANSPARENT, Background, Color, Length, Paper, PositiveLength, Width
from mazepipe.model.blocks import PILLARS_HELP
from mazepipe.options import Options

DEFAULT_CELL_PIXELS = 20
WHITE = "#ffffff"

Answer = bool | Literal["numbers", "fill"]
Kind = TypeVar("Kind", bound="Look")


class Look(Options):
    """What every picture, page, game and book takes."""

    style: Literal["lines", "rounded", "paths", "blocks"] = Field(
        "lines", description="Thin walls, walls with curved corners, outlined roads, or on a square grid solid tiles."
    )
    wall_width: Width | None = Field(
        None, description="A length, or a share of the corridor such as 25%. By default a tenth of a cell."
    )
    solution_width: Width | None = Field(
        None, description="A length, or a share of the space between two walls. By default about a quarter."
    )
    marks: bool = Field(True, description="Show the start as a dot and each goal as a star.")
    pillars: bool = Field(True, description=PILLARS_HELP)
    background: Background = Field(WHITE, description="A color, or transparent.")
    floor_color: Color | None = Field(None, description="The color inside the maze. By default the background's.")
    wall_color: Color = "#000000"
    solution_color: Color = "#e0201c"
    start_color: Color = "#1fa34a"
    goal_color: Color = "#2a7de1"
    shade_color: Color = Field("#f0b429", description="The farthest cells under `shade`, and a GIF's working cells.")

    def as_options(self, kind: type[Kind], **changes: Any) -> Kind:
        """The look alone, or with `changes` as the options of a picture."""
        own = {name: getattr(self, name) for name in Look.model_fields}
        return cast(Kind, kind.model_construct(**own | changes))

    @property
    def backdrop(self) -> str | None:
        """The background of a scene: None if it is transparent."""
        return None if self.background == TRANSPARENT else self.background

    @property
    def floor(self) -> str:
        """The color that the route and the marks are seen against."""
        return self.floor_color or self.backdrop or WHITE


class PictureOptions(Look):
    """The look of a still picture, with its size and what it shows."""

    solution: Answer = Field(
        False, description="Draw the solution as a line, write each step's number in its cell, or fill its cells."
    )
    cell_size: PositiveLength | None = Field(
        None,
        description="The width of a cell, or of a tile in blocks. By default 20 pixels, less in a big maze.",
    )
    margin: Length | None = Field(
        None, description="Blank space on each side. By default half a cell, or on paper half an inch."
    )
    paper: Paper | None = Field(None, description="Center the maze on a sheet (a4, letter, 6x9in), and fill it.")
    shade: bool = Field(False, description="Color each cell by its distance from the start.")
