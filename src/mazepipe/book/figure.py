"""A maze's figure on a printed page: its lines' weights, and the border that signs must keep clear of."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from mazepipe.book.ornaments import rounded
from mazepipe.drawing.art.choice import art_of, chosen
from mazepipe.drawing.art.picture import Art
from mazepipe.drawing.boxes import Box
from mazepipe.drawing.ends import End, ends_of, outer_lines
from mazepipe.drawing.figure import Figure, width_in
from mazepipe.drawing.look import WHITE, Look
from mazepipe.drawing.polylines import Segment
from mazepipe.drawing.scene import Fill, Frame, Line, Shape, Stroke, flatten
from mazepipe.drawing.styles.base import Proportions
from mazepipe.drawing.units import PER_INCH

WALL_SHARE = 0.1
THICKEST_WALL = 3.0
LARGEST_MARK = 24.0
PANEL_PADDING = 8.0
ROUTE_BEGUN = 0.4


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
        return cls(figure, outer_lines(figure.maze.grid, figure.proportions), start, goals)

    @property
    def weights(self) -> Weights:
        return Weights(self.figure.proportions, self.figure.look)

    @property
    def has_panel(self) -> bool:
        """Whether its look has a background, which then fills the maze's room on the white page."""
        return self.figure.look.backdrop not in (None, WHITE)

    @property
    def is_decorated(self) -> bool:
        """Whether anything stands around the maze, such as confetti, which a word must cover to be read."""
        return self.figure.bounds != self.figure.proportions.extent

    @property
    def art(self) -> list[Art | None]:
        """At its start and at its goal."""
        figure = self.figure
        return [*map(art_of, chosen(figure.maze, figure.look.start_art, figure.look.goal_art))]

    def within(self, room: Box) -> Box:
        return room.grown(-PANEL_PADDING * self.has_panel)

    def box(self, frame: Frame) -> Box:
        bounds = self.figure.bounds
        return Box(*frame.point(bounds[:2]), *frame.point(bounds[2:]))

    def panel(self, box: Box) -> list[Shape]:
        return [Fill("background", [rounded(box, PANEL_PADDING)], self.figure.look.background)] * self.has_panel

    def drawn(self, frame: Frame, thinnest: float, *, solved: bool = False, weight: float = 1) -> list[Shape]:
        """The maze alone. `weight` makes its walls thicker or thinner, unless its look says how wide they are."""
        wall = self.weights.wall_width(frame.scale, thinnest) * (1 if self.figure.look.wall_width else weight)
        return self.figure.shapes(
            frame, max(wall, thinnest), solution=solved, dpi=PER_INCH["pt"], largest_mark=LARGEST_MARK
        )

    def begun(self, frame: Frame, thinnest: float, color: str, weight: float = 1) -> list[Shape]:
        """With the beginning of its route, as if someone had put down the pen."""
        return [
            shape._replace(lines=[*_beginning(shape.lines)], color=color, rounded=True)
            if isinstance(shape, Stroke) and shape.role == "solution"
            else shape
            for shape in self.drawn(frame, thinnest, solved=True, weight=weight)
        ]

    def shapes(self, frame: Frame, room: Box, thinnest: float, *, solved: bool = False) -> Iterator[Shape]:
        """As a puzzle, or as an answer, whose thinner walls let the route stand out."""
        yield from self.panel(room)
        yield from self.drawn(frame, thinnest, solved=solved, weight=0.5 if solved else 1)


def _beginning(lines: Sequence[Line]) -> Iterator[Line]:
    flat = [flatten(line, 0.05) for line in lines]
    left = ROUTE_BEGUN * sum(math.dist(*ends) for line in flat for ends in pairwise(line))
    for line in flat:
        kept = line[:1]
        for point in line[1:]:
            if left > 0:
                left -= math.dist(kept[-1], point)
                kept.append(point)
        if len(kept) > 1:
            yield kept
