from typing import Literal

from pydantic import Field

from mazepipe import Context, GuidedLoader, LoadRequest, Maze
from mazepipe.formats.detection import is_picture


class PictureLoader(GuidedLoader):
    """A PNG, GIF, BMP, JPEG, WebP, TIFF or PNM of a square maze. One that shows no clean grid is read as a photo."""

    name = "png"
    suffixes = (".png", ".gif", ".bmp", ".jpg", ".jpeg", ".webp", ".tif", ".tiff", ".pbm", ".pgm", ".ppm")
    wall: Literal["dark", "light"] | None = Field(
        None, description="Which pixels are walls. By default the dark ones, unless the outer wall is plainly light."
    )

    @classmethod
    def recognizes(cls, data: bytes) -> bool:
        return is_picture(data)

    def load_as(self, data: bytes, request: LoadRequest, context: Context) -> Maze:
        from mazepipe.drawing.image_files import open_image
        from mazepipe.formats.picture_loading import load_picture

        return load_picture(open_image(data), self.wall, request, context)
