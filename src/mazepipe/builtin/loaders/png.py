from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from pydantic import Field

from mazepipe.formats.detection import is_picture
from mazepipe.formats.wall_map_loader import WallMapLoader

if TYPE_CHECKING:
    from mazepipe.formats.wall_map import Unit, WallMap


class PictureLoader(WallMapLoader):
    """A clean picture of a square maze, in blocks or lines: PNG, and also GIF, BMP, JPEG, WebP, TIFF or PNM."""

    name = "png"
    suffixes = (".png", ".gif", ".bmp", ".jpg", ".jpeg", ".webp", ".tif", ".tiff", ".pbm", ".pgm", ".ppm")
    wall: Literal["dark", "light"] | None = Field(
        None, description="Which pixels are walls. By default the dark ones, unless the outer wall is plainly light."
    )

    @classmethod
    def recognizes(cls, data: bytes) -> bool:
        return is_picture(data)

    def read(self, data: bytes, unit: Unit | None) -> WallMap:
        from mazepipe.formats.image.clean_pictures import read_picture

        return read_picture(data, unit, self.wall)
