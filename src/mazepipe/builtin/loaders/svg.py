from mazepipe import Context, GuidedLoader, LoadRequest, Maze
from mazepipe.formats.detection import is_svg
from mazepipe.formats.photo.options import WallOption


class SvgLoader(GuidedLoader):
    """An SVG of a square maze. One that shows no clean grid is read as a photo."""

    name = "svg"
    suffixes = (".svg",)
    wall: WallOption = None

    @classmethod
    def recognizes(cls, data: bytes) -> bool:
        return is_svg(data)

    def load_as(self, data: bytes, request: LoadRequest, context: Context) -> Maze:
        from mazepipe.formats.image.svg_pixels import svg_pixels
        from mazepipe.formats.picture_loading import load_picture

        return load_picture(svg_pixels(data), self.wall, request, context)
