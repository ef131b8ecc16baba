"""What every style provides, and the order in which its parts are drawn."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from mazepipe.drawing import geometry
from mazepipe.drawing.boxes import Box
from mazepipe.drawing.look import Look
from mazepipe.drawing.scene import Frame, Line, Shape, Stroke
from mazepipe.errors import InputError
from mazepipe.limits import DRAWN_CELLS
from mazepipe.model.grid import Grid
from mazepipe.model.maze import Maze


class Proportions(NamedTuple):
    """What decides how large a maze can be drawn, in the grid's units. It follows from the grid and the style."""

    extent: Box
    corridor: float
    """From one wall's middle to the other's."""
    solid: bool = False
    """Whether the walls are tiles as wide as a corridor, and not lines."""


class Pen(NamedTuple):
    """Where a figure lies in a scene, and its widths in the scene's units."""

    frame: Frame
    wall: float
    clear: float
    """The space between two walls."""


class Tint(NamedTuple):
    """A color on the floor of some cells."""

    role: str
    cells: Sequence[int]
    color: str
    is_route: bool = False
    """Whether the cells are the solution's, and so form one band."""


class Style(ABC):
    """One maze's floor, walls and route, worked out once in the grid's units."""

    corridor = 1.0

    def __init__(self, maze: Maze, look: Look) -> None:
        self.maze, self.grid, self.look = maze, maze.grid, look

    @classmethod
    def proportions(cls, grid: Grid) -> Proportions:
        """Refuses a grid that the style cannot draw."""
        if not grid.capabilities.drawable:
            raise InputError(
                f"no installed plugin provides the grid kind {grid.kind!r}, so the maze has no shape to draw",
                suggestion="install that plugin, or write the maze as json",
            )
        DRAWN_CELLS.check(grid.size, "the maze", "A PNG in `style: blocks` can be larger.")
        return Proportions(geometry.extent(grid), cls.corridor)

    @property
    def narrowest(self) -> float:
        """The narrowest passage, from one wall's middle to the other's."""
        return geometry.shortest_side(self.grid)

    @abstractmethod
    def under(self, pen: Pen, tints: Iterable[Tint]) -> Iterable[Shape]:
        """What lies under the route: the floor and its tints."""

    @abstractmethod
    def over(self, pen: Pen) -> Iterable[Shape]:
        """What lies over the route."""

    def route(self) -> list[Line]:
        return geometry.route_lines(self.maze)

    def route_stroke(self, pen: Pen, lines: Sequence[Line]) -> Stroke:
        return Stroke("solution", pen.frame.lines(lines), self.look.solution_color, pen.clear / 4.2)

    def miniature(self, pen: Pen, tints: Iterable[Tint], solved: bool) -> list[Shape] | None:
        """The whole figure in a simpler form, if at this size it has no room for lines and marks."""
        return None
