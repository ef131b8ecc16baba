"""Where art stands: outside the opening of an end, or else in the end's own cell."""

from __future__ import annotations

import cmath
import math
from collections.abc import Sequence
from itertools import pairwise, product
from typing import NamedTuple

from mazepipe.drawing.art.choice import PAIRS, art_of, chosen
from mazepipe.drawing.art.picture import Art
from mazepipe.drawing.boxes import Box
from mazepipe.drawing.ends import End, ends_of, is_outside, outer_lines
from mazepipe.drawing.geometry import cell_outline
from mazepipe.drawing.look import Look
from mazepipe.drawing.polylines import Segment
from mazepipe.drawing.scene import Shape, flatten
from mazepipe.drawing.styles.base import Pen, Proportions
from mazepipe.model.grid import Grid
from mazepipe.model.lattice import Point
from mazepipe.model.maze import Maze

CLEARANCE = 0.6
"""From the maze's border, which is more than half of any wall, and more than the route sticks out."""
SMALLEST_SIDE, SIDE_SHARE = 1.9, 0.19
"""Art is this many cells wide, or this share of a larger maze."""
PLACES = sorted(
    product((1, 0.8, 0.6, 0.45), (0, 0.4, -0.4, 0.8, -0.8, 1.2, -1.2), [step / 20 for step in range(12)]),
    key=lambda place: (1 - place[0]) * 1.5 + abs(place[1]) / 5 + place[2],
)
"""From the best on: art's size, its angle from straight ahead of the opening, and its extra distance."""
WITHIN_CELL = 0.94


class PlacedArt(NamedTuple):
    role: str
    art: Art
    cell: int
    center: Point
    box: Box | None
    """Outside the maze, or None if it stands in its cell."""
    room: float
    """From the cell's center to the nearest wall's middle."""

    def radius(self, pen: Pen) -> float:
        return max(0, self.room * pen.frame.scale - pen.wall / 2) * WITHIN_CELL

    def shapes(self, pen: Pen) -> list[Shape]:
        if self.box:
            return self.art.placed(Box(*pen.frame.point(self.box[:2]), *pen.frame.point(self.box[2:])), self.role)
        half = max(self.art.box.width, self.art.box.height) / 2 * self.radius(pen) / self.art.radius
        return self.art.placed(Box.around([pen.frame.point(self.center)]).grown(half), self.role)


def place_art(maze: Maze, look: Look, proportions: Proportions) -> list[PlacedArt | None]:
    """For the start and then each goal, its art if it has any."""
    start, goal = chosen(maze, look.start_art, look.goal_art)
    border, extent = outer_lines(maze.grid, proportions), proportions.extent
    side = look.art_size or max(SMALLEST_SIDE, SIDE_SHARE * math.sqrt(extent.width * extent.height))
    placed: list[PlacedArt | None] = []
    for end in ends_of(maze):
        role, choice = ("goal-art", goal) if placed else ("start-art", start)
        if not (art := art_of(choice)):
            placed.append(None)
            continue
        taken = [each.box for each in placed if each and each.box]
        box = _beside(end, art, side, border, taken) if end.door else None
        if box and isinstance(choice, str) and choice in PAIRS and box.center[0] > end.center[0] + box.width / 2:
            art = art.mirrored()  # our travelers look to the right
        placed.append(PlacedArt(role, art, end.cell, end.center, box, _room(maze.grid, end, proportions)))
    return placed


def _beside(end: End, art: Art, side: float, border: Sequence[Segment], taken: list[Box]) -> Box | None:
    """The best place that is free."""
    places = (_place(end, art, side * shrinking, turn, side * gap) for shrinking, turn, gap in PLACES)
    free = (box for box in places if not any(map(box.grown(0.2).meets, taken)))
    return next((box for box in free if is_outside(box.grown(CLEARANCE), border)), None)


def _place(end: End, art: Art, side: float, turn: float, gap: float) -> Box:
    assert end.door is not None
    scale, way = side / max(art.box.width, art.box.height), complex(*end.outward) * cmath.rect(1, turn)
    across, down = art.box.width * scale / 2, art.box.height * scale / 2
    touching = 1 / max(abs(way.real) / (across + CLEARANCE), abs(way.imag) / (down + CLEARANCE))
    center = complex(*end.door) + way * (touching + 0.01 + gap)
    return Box(center.real - across, center.imag - down, center.real + across, center.imag + down)


def _room(grid: Grid, end: End, proportions: Proportions) -> float:
    outline = [complex(*point) - complex(*end.center) for point in flatten(cell_outline(grid, end.cell), 0.002)]
    nearest = min(_from_origin(*ends) for ends in pairwise(outline))
    return nearest if proportions.corridor == 1 else min(nearest, proportions.corridor / 2)


def _from_origin(start: complex, end: complex) -> float:
    return abs(start + (end - start) * min(1, max(0, (start / (start - end)).real)))
