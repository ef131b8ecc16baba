"""A maze's figure on a printed page: its lines' weights, and the border that signs must keep clear of."""

from __future__ import annotations

import pickle
import zlib
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from mazepipe.drawing.boxes import Box
from mazepipe.drawing.ends import End, ends_of
from mazepipe.drawing.figure import Figure, width_in
from mazepipe.drawing.look import WHITE, Look
from mazepipe.drawing.polylines import Segment, simplify
from mazepipe.drawing.scene import Fill, Frame, Shape, Stroke, flatten
from mazepipe.drawing.styles.base import Proportions
from mazepipe.drawing.units import PER_INCH
from mazepipe.model.grid import Grid

WALL_SHARE = 0.1
THICKEST_WALL = 3.0
LARGEST_MARK = 24.0
PANEL_PADDING = 8.0


class Weights(NamedTuple):
    """How wide a maze's walls and corridors are in print, at any scale."""

    proportions: Proportions
    look: Look

    def wall_width(self, scale: float, thinnest: float) -> float:
        corridor = scale * self.proportions.corridor
        chosen = width_in(self.look.wall_width, corridor, PER_INCH["pt"]) or min(corridor * WALL_SHARE, THICKEST_WALL)
        return 0 if self.proportions.solid else max(thinnest, chosen)

    def clear_width(self, scale: float, thinnest: float) -> float:
        """The blank space between two walls."""
        return max(0, scale * self.proportions.corridor - self.wall_width(scale, thinnest))


def largest_scale(bounds: Box, room: Box) -> float:
    return max(0, min(room.width / bounds.width, room.height / bounds.height))


class PageFigure(NamedTuple):
    figure: Figure
    border: list[Segment]
    start: End
    goals: list[End]

    @classmethod
    def of(cls, figure: Figure) -> PageFigure:
        start, *goals = ends_of(figure.maze)
        return cls(figure, list(_border(figure.maze.grid, figure.proportions)), start, goals)

    @property
    def weights(self) -> Weights:
        return Weights(self.figure.proportions, self.figure.look)

    @property
    def has_panel(self) -> bool:
        """Whether its look has a background, which then fills the maze's room on the white page."""
        return self.figure.look.backdrop not in (None, WHITE)

    def within(self, room: Box) -> Box:
        return room.grown(-PANEL_PADDING * self.has_panel)

    def shapes(
        self, frame: Frame, room: Box, thinnest: float, *, solved: bool = False, marked: bool = True
    ) -> Iterator[Shape]:
        look, wall = self.figure.look, self.weights.wall_width(frame.scale, thinnest)
        if solved and not look.wall_width:
            wall = max(wall / 2, thinnest)  # so that the route stands out
        if self.has_panel:
            yield Fill("background", [room.outline], look.background)
        for shape in self.figure.shapes(frame, wall, solution=solved, dpi=PER_INCH["pt"], largest_mark=LARGEST_MARK):
            if marked or shape.role not in ("start", "goal"):
                yield shape._replace(width=max(shape.width, thinnest)) if isinstance(shape, Stroke) else shape


def _border(grid: Grid, proportions: Proportions) -> Iterator[Segment]:
    if proportions.solid:
        corners = proportions.extent.outline
        yield from pairwise([*corners, corners[0]])
        return
    for cell, side in (*grid.border, *sorted(grid.seams)):
        yield from pairwise(flatten(simplify(grid.side_ends(cell, side), grid.lattice.arc_center()), 0.02))


class Puzzle(NamedTuple):
    """What the book keeps of one maze."""

    set_name: str
    position: int
    """Its index in its set."""
    grid: str
    difficulty: int
    is_shaped: bool
    """Whether it is round or masked, which makes a better ornament than a rectangle."""
    has_tunnels: bool
    packed_figure: bytes
    """A book's figures are all held at once to be sorted, and as objects they would take fifty times the room."""

    @classmethod
    def of(cls, figure: Figure, set_name: str, index: int) -> Puzzle:
        grid, difficulty = figure.maze.grid, figure.maze.stats.difficulty or 0
        is_shaped = (grid.is_masked and not figure.proportions.solid) or grid.lattice.arc_center() is not None
        packed = zlib.compress(pickle.dumps(PageFigure.of(figure)), 1)
        return cls(set_name, index, str(grid), difficulty, is_shaped, bool(grid.crossings), packed)

    def figure(self) -> PageFigure:
        figure: PageFigure = pickle.loads(zlib.decompress(self.packed_figure))
        return figure
