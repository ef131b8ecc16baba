import io
from itertools import pairwise
from typing import BinaryIO

from pydantic import Field

from mazepipe.drawing.geometry import extent
from mazepipe.drawing.layout import lay_out
from mazepipe.drawing.style import Colors, Style
from mazepipe.drawing.units import Length, PositiveLength
from mazepipe.extension.context import Context, Plan
from mazepipe.extension.kinds import Renderer
from mazepipe.formats.comparison import compare_pixels
from mazepipe.limits import ANIMATED_CELLS, ANIMATION_SIDE, FRAMES
from mazepipe.model.grid import Grid
from mazepipe.model.maze import Maze

PIXELS_IN_ALL_FRAMES = 400_000_000
"""Pillow holds every frame until it writes, so a large animation gets fewer."""

COMFORTABLE_PIXELS = 640
FRAME_TICKS, REST_TICKS = 5, 200
"""A GIF counts in hundredths of a second."""


class Gif(Colors, Renderer):
    """An animation of the maze being carved and then solved, by the real steps of its algorithms."""

    name = "gif"
    suffixes = (".gif",)
    duration: float = Field(10, ge=1, le=600, description="Seconds for one loop, the rest at its end included.")
    solution: bool = Field(True, description="Go on to show the search and the route, if the maze was solved.")
    cell_size: PositiveLength | None = Field(
        None, description="The width of a cell. By default 24 pixels, less in a big maze."
    )
    wall_width: PositiveLength | None = Field(None, description=Style.model_fields["wall_width"].description)
    margin: Length | None = Field(None, description="Blank space on each side. By default half a cell.")

    def _style(self, grid: Grid) -> Style:
        left, top, right, bottom = extent(grid)
        fitting = max(
            2 if grid.capabilities.tile_map else 4, min(24, COMFORTABLE_PIXELS // max(right - left, bottom - top))
        )
        # The layout, unlike the style, words a wall that is too wide as an error of the user's.
        style = self.as_style(cell_size=self.cell_size or fitting, margin=self.margin)
        return style.model_copy(update={"wall_width": self.wall_width})

    def check(self, plan: Plan) -> None:
        ANIMATED_CELLS.check(plan.grid.table.usable, "the maze", "A PNG can be larger.")
        layout = lay_out(plan.grid, self._style(plan.grid))
        ANIMATION_SIDE.check(round(max(layout[:2])), "the animation", "Lower cell_size, or use a smaller maze.")
        plan.needs_trace = True

    def render(self, maze: Maze, context: Context) -> bytes:
        from mazepipe.drawing.animation.painter import Painter
        from mazepipe.drawing.animation.replay import Replay

        style = self._style(maze.grid)
        width, height = lay_out(maze.grid, style)[:2]
        delays = self._delays(most=min(FRAMES.most, int(PIXELS_IN_ALL_FRAMES / max(width * height, 1))))
        replay, painter = Replay(maze, context.trace, context.solving_from, self.solution), Painter(maze, style)
        frames, file = (painter.paint(replay) for _ in replay.moments(len(delays))), io.BytesIO()
        next(frames).save(file, "GIF", save_all=True, append_images=frames, duration=delays, loop=0)
        return file.getvalue()

    def _delays(self, most: int) -> list[int]:
        """Each frame's milliseconds. They add up to the duration."""
        ticks = round(self.duration * 100)
        moving = ticks - min(REST_TICKS, ticks // 4)
        frames = min(moving // FRAME_TICKS, most - 1)
        ends = [moving * frame // frames for frame in range(frames + 1)] + [ticks]
        return [10 * (end - start) for start, end in pairwise(ends)]

    def compare(self, stored: BinaryIO, fresh: BinaryIO) -> str | None:
        return compare_pixels(stored, fresh)
