from mazepipe.builtin.renderers.picture import PictureRenderer
from mazepipe.drawing.picture import draw
from mazepipe.extension.context import Context
from mazepipe.model.maze import Maze


class Svg(PictureRenderer):
    """A vector picture. With `paper`, or a cell_size such as 5mm, it has a true size."""

    name = "svg"
    suffixes = (".svg",)

    def render(self, maze: Maze, context: Context) -> str:
        from mazepipe.drawing.backends.svg import to_svg

        return to_svg(draw(maze, self))
