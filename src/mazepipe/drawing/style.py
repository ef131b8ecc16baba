"""The options that every picture shares."""

from typing import Literal, Self

from pydantic import Field, model_validator

from mazepipe.drawing.units import Color, Length, Paper, PositiveLength
from mazepipe.options import Options

DEFAULT_CELL_PIXELS = 20


class Colors(Options):
    background: Color = "#ffffff"
    wall_color: Color = "#000000"
    solution_color: Color = "#e0201c"
    start_color: Color = "#1fa34a"
    goal_color: Color = "#2a7de1"

    @model_validator(mode="after")
    def _show_the_walls(self) -> Self:
        if self.wall_color == self.background:
            raise ValueError("wall_color is the same as background, so no wall would show; change one")
        return self

    def as_style(self, **others: object) -> "Style":
        return Style.model_validate({name: getattr(self, name) for name in Colors.model_fields} | others)


class Style(Colors):
    solution: bool | Literal["numbers"] = Field(
        False, description="Draw the solution as a line, or write each step's number in its cell."
    )
    style: Literal["lines", "blocks"] = Field(
        "lines", description="Thin walls, or on a square grid walls as thick as the corridors."
    )
    cell_size: PositiveLength | None = Field(
        None,
        description="The width of a cell, or of a tile in blocks. By default 20 pixels, less in a big maze.",
    )
    wall_width: PositiveLength | None = Field(None, description="By default a tenth of a cell.")
    margin: Length | None = Field(
        None, description="Blank space on each side. By default half a cell, or on paper half an inch."
    )
    paper: Paper | None = Field(None, description="Center the maze on a sheet (a4, letter, 6x9in), and fill it.")
    marks: bool = Field(True, description="Show the start as a dot and each goal as a star.")
    shade: bool = Field(False, description="Color each cell by its distance from the start.")
    shade_color: Color = Field("#f0b429", description="The color of the farthest cells under `shade`.")

    @model_validator(mode="after")
    def _leave_room_for_corridors(self) -> Self:
        cell = self.cell_size.pixels() if self.cell_size else DEFAULT_CELL_PIXELS
        if self.wall_width and self.wall_width.pixels() >= cell and (self.cell_size or not self.paper):
            raise ValueError(f"wall_width ({self.wall_width}) must be less than cell_size ({self.cell_size or cell})")
        return self


def mix(color: str, other: str, share: float) -> str:
    """`color` with that share of `other`."""
    pairs = zip(bytes.fromhex(color[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(first + (second - first) * share) for first, second in pairs).hex()
