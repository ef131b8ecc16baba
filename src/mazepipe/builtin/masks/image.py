from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from pydantic import Field

from mazepipe import InputPath, PixelMask

if TYPE_CHECKING:
    from mazepipe import Shape
    from mazepipe.model.masking import Flags
    from mazepipe.shapes.clip_art import ClipArt


class Picture(PixelMask):
    """The shape in a picture, as in {image: cat.png}."""

    name = "image"
    main_option = "image"
    image: InputPath = Field(description="An SVG file, or a picture such as a PNG or JPEG.")
    inside: Literal["auto", "enclosed", "ink"] = Field(
        "auto",
        description="All that the outline encloses, or only the dark or opaque ink. auto takes the ink of a stencil.",
    )

    @cached_property
    def _clip_art(self) -> ClipArt:
        from mazepipe.shapes.clip_art import read_clip_art

        return read_clip_art(self.image, self.inside)

    def __str__(self) -> str:
        return self._clip_art.description

    def pixels(self) -> Flags:
        return self._clip_art.pixels

    def art(self) -> Sequence[Shape]:
        return self._clip_art.shapes
