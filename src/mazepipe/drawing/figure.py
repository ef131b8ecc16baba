"""A maze in a look: worked out once in the grid's units, and then placed wherever an output wants it."""

from __future__ import annotations

import copy
import math
from collections.abc import Iterable, Iterator

from mazepipe.drawing import geometry
from mazepipe.drawing.boxes import Box
from mazepipe.drawing.look import Answer, Look
from mazepipe.drawing.scene import Fill, Frame, Shape, Text
from mazepipe.drawing.styles import style_of
from mazepipe.drawing.styles.base import Pen, Tint
from mazepipe.drawing.units import PIXELS_PER_INCH, Measure, Width, mix
from mazepipe.model.maze import Maze

SHADES = 64
FILL_SHARE = 0.6
"""How much of the solution's color its filled cells have, which leaves the marks in sight."""


class Figure:
    """The drawing of one maze, at no size yet. Its units are the grid's, in which a cell is about 1 wide."""

    def __init__(self, maze: Maze, look: Look) -> None:
        style = style_of(maze.grid, look)
        self.maze, self.look = maze, look
        self.proportions = style.proportions(maze.grid)
        self.bounds: Box = self.proportions.extent
        """What an output keeps room for. Half a wall, and the ends of the route, may reach beyond it."""
        self._style = style(maze, look)
        self._added: dict[str, tuple[Shape, ...]] = dict.fromkeys(("behind", "on_floor", "on_top"), ())
        self._tints: tuple[Tint, ...] = ()

    def tinting(self, cells: Iterable[int], color: str, role: str = "tint") -> Figure:
        """A copy in which the floor of these cells has that color, whatever shape the style gives a floor."""
        figure = copy.copy(self)
        figure._tints += (Tint(role, tuple(cells), color),)
        return figure

    def adding(
        self,
        *,
        behind: Iterable[Shape] = (),
        on_floor: Iterable[Shape] = (),
        on_top: Iterable[Shape] = (),
        bounds: Box | None = None,
    ) -> Figure:
        """A copy with more shapes, in the grid's units: behind everything, under the route, or over everything.

        Give `bounds` around shapes that lie outside the maze, and outputs make room for them.
        """
        figure, added = copy.copy(self), zip(self._added.items(), (behind, on_floor, on_top), strict=True)
        figure._added = {level: (*old, *new) for (level, old), new in added}
        figure.bounds = self.bounds.joined(bounds or self.bounds)
        return figure

    def shapes(
        self,
        frame: Frame,
        wall_width: float,
        *,
        solution: Answer = False,
        shade: bool = False,
        dpi: float = PIXELS_PER_INCH,
        largest_mark: float = math.inf,
    ) -> list[Shape]:
        """The figure from back to front, placed by `frame`. Widths are in the scene's units, `dpi` to the inch."""
        style, wall = self._style, 0 if self.proportions.solid else wall_width
        pen = Pen(frame, wall, frame.scale * self.proportions.corridor - wall)
        behind, on_floor, on_top = ([*map(frame.shape, shapes)] for shapes in self._added.values())
        tints = [*self._tints, *(self._shades() if shade else ())]
        if solution == "fill":
            color = mix(self.look.floor, self.look.solution_color, FILL_SHARE)
            tints.append(Tint("solution", self.maze.solution or (), color, is_route=True))
        if miniature := style.miniature(pen, tints, bool(solution)):
            return [*behind, *miniature, *on_floor, *on_top]
        shapes = [*behind, *style.under(pen, tints), *on_floor]
        if solution is True:
            route = style.route_stroke(pen, style.route())
            shapes.append(route._replace(width=width_in(self.look.solution_width, pen.clear, dpi) or route.width))
        shapes += style.over(pen)
        shapes += self._marks(frame, min(pen.clear, largest_mark), pale=solution == "numbers")
        if solution == "numbers":
            shapes += self._steps(frame, pen.clear)
        return shapes + on_top

    def _marks(self, frame: Frame, room: float, pale: bool) -> Iterator[Shape]:
        maze, look = self.maze, self.look
        if look.marks and maze.start is not None:
            start, *goals = (frame.point(maze.grid.center(cell)) for cell in (maze.start, *maze.goals))
            paleness = 0.55 if pale else 0  # enough to read a number on
            yield Fill("start", [geometry.dot(start, room * 0.36)], mix(look.start_color, look.floor, paleness))
            stars = [geometry.star(goal, room * 0.47) for goal in goals]
            yield Fill("goal", stars, mix(look.goal_color, look.floor, paleness))

    def _steps(self, frame: Frame, room: float) -> Iterator[Shape]:
        route = self.maze.solution or ()
        size = room * min(0.66, 1.62 / len(str(len(route) - 1)))
        for step, cell in enumerate(route):
            x, y = frame.point(self.maze.grid.center(cell))
            yield Text("step", str(step), x, y + size * 0.33, size, self.look.solution_color)

    def _shades(self) -> Iterator[Tint]:
        maze, look = self.maze, self.look
        distances = maze.distances(maze.grid.cells[0] if maze.start is None else maze.start)
        farthest, cells = max(distances) or 1, dict[int, list[int]]()
        for cell, steps in enumerate(distances):
            if steps >= 0:
                cells.setdefault(steps * (SHADES - 1) // farthest, []).append(cell)
        for shade in sorted(cells):
            yield Tint("shade", cells[shade], mix(look.floor, look.shade_color, (shade + 4) / (SHADES + 3)))


def width_in(width: Width | None, whole: float, dpi: float) -> float | None:
    """A width in a scene's units, where it may be given as a share of `whole`."""
    if width is None:
        return None
    return width.pixels(dpi) if isinstance(width, Measure) else whole * width.amount / 100
