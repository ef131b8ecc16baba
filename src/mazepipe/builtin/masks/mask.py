"""The `mask` option of a grid."""

from typing import Any, Literal, Self, get_args

from pydantic import ConfigDict, Field, model_validator

from mazepipe.model.grid import Grid
from mazepipe.options import InputPath, Options

ShapeName = Literal["circle", "heart", "star", "diamond", "triangle", "hexagon", "ring", "cross", "moon", "house"]


class Mask(Options):
    """Keeps the cells inside one outline, which is made as large as the grid allows."""

    model_config = ConfigDict(json_schema_extra={"x-lone-value": {"enum": list(get_args(ShapeName))}})

    shape: ShapeName | None = Field(None, description="A built-in outline.")
    text: str | None = Field(None, min_length=1, max_length=200, description="Letters, on one line or several.")
    image: InputPath | None = Field(None, description="A picture whose dark or opaque part is inside.")

    @model_validator(mode="before")
    @classmethod
    def _a_lone_value_is_a_shape(cls, given: Any) -> Any:
        if isinstance(given, str) and "." in given:
            raise ValueError(f"a picture is given as {{image: {given}}}")
        return {"shape": given} if isinstance(given, str) else given

    @model_validator(mode="after")
    def _exactly_one(self) -> Self:
        if [self.shape, self.text, self.image].count(None) != 2:
            raise ValueError("give exactly one of shape, text and image")
        return self

    def apply(self, grid: Grid) -> tuple[Grid, list[str]]:
        """The masked grid, always in one piece, and a note on whatever that took."""
        from mazepipe.builtin.masks import joining, pictures, shapes

        if self.shape:
            inside = shapes.cells_inside(grid, self.shape)
        elif self.image:
            inside = pictures.cells_inside(grid, pictures.from_image(self.image))
        else:
            inside = pictures.cells_inside(grid, pictures.from_text(self.text or ""))
        return joining.in_one_piece(grid, inside)
