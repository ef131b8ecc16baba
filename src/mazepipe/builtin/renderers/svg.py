from typing import BinaryIO

from mazepipe import Context, Maze, PictureRenderer


class Svg(PictureRenderer):
    """A vector picture. With `paper`, or a cell_size such as 5mm, it has a true size."""

    name = "svg"
    suffixes = (".svg",)

    def render(self, maze: Maze, context: Context) -> str:
        from mazepipe.drawing.backends.svg import to_svg

        return to_svg(self.scene(maze))

    def compare(self, stored: BinaryIO, fresh: BinaryIO) -> str | None:
        from mazepipe.drawing.backends.svg import without_events

        return super().compare(without_events(stored), fresh)
