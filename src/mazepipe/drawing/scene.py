"""A picture as plain shapes. Back ends know these and nothing of mazes."""

import math
import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from mazepipe.model.lattice import Point


class Arc(NamedTuple):
    """Part of a circle, less than half, from wherever the line has come to (x, y)."""

    x: float
    y: float
    center: Point
    clockwise: bool


Line = Sequence[Point | Arc]
"""A point, then straight lines to more points, or arcs.

Where there are many, they are tuples: the garbage collector would go over lists again and again.
"""


class Stroke(NamedTuple):
    role: str
    lines: Sequence[Line]
    color: str
    width: float
    rounded: bool = True
    """Round ends and joins, or else square ones."""


class Fill(NamedTuple):
    role: str
    outlines: Sequence[Line]
    color: str
    abutting: bool = False
    """Whether it meets other fills edge to edge, where soft edges would leave a seam."""


class Text(NamedTuple):
    role: str
    text: str
    x: float
    baseline: float
    size: float
    color: str
    anchor: Literal["start", "middle", "end"] = "middle"
    bold: bool = False


class Tiles(NamedTuple):
    """Square tiles, one byte each, that index `colors`. Tile 0 is not drawn."""

    role: str
    x: float
    y: float
    size: float
    columns: int
    tiles: bytes | bytearray
    colors: Sequence[str]


Shape = Stroke | Fill | Text | Tiles


class Scene(NamedTuple):
    """Shapes from back to front, with y down. Colors are `#rrggbb`."""

    width: float
    height: float
    background: str | None
    shapes: Sequence[Shape]
    millimeters: float | None = None
    """The true size of one unit, for a picture that has one."""


class Frame(NamedTuple):
    """Scales and then shifts points."""

    scale: float
    x: float
    y: float

    def point(self, point: Point) -> Point:
        return self.x + point[0] * self.scale, self.y + point[1] * self.scale

    def lines(self, lines: Sequence[Line]) -> list[Line]:
        scale, x, y = self
        return [
            tuple(
                Arc(*self.point(step[:2]), self.point(step.center), step.clockwise)
                if isinstance(step, Arc)
                else (x + step[0] * scale, y + step[1] * scale)
                for step in line
            )
            for line in lines
        ]


def sweep(start: Point, arc: Arc) -> tuple[float, float, float]:
    """An arc's radius, first angle and signed change of angle, in radians."""
    x, y = arc.center
    first = math.atan2(start[1] - y, start[0] - x)
    change = math.remainder(math.atan2(arc.y - y, arc.x - x) - first, math.tau)
    return math.hypot(arc.x - x, arc.y - y), first, change


def flatten(line: Line, tolerance: float) -> list[Point]:
    """The line with each arc as short straight pieces that stray from it by `tolerance` at most."""
    points: list[Point] = []
    for step in line:
        if isinstance(step, Arc):
            radius, first, change = sweep(points[-1], step)
            pieces = math.ceil(abs(change) * math.sqrt(radius / (8 * tolerance)))
            for piece in range(1, pieces):
                angle = first + change * piece / pieces
                points.append((step.center[0] + radius * math.cos(angle), step.center[1] + radius * math.sin(angle)))
        points.append(step[:2])
    return points


def tile_fills(tiles: Tiles) -> list[Fill]:
    """Tiles as rectangles, one for each run in a row: what vector formats draw."""
    outlines: dict[int, list[Line]] = {}
    for row, first in enumerate(range(0, len(tiles.tiles), tiles.columns)):
        top, bottom = tiles.y + row * tiles.size, tiles.y + (row + 1) * tiles.size
        for run in re.finditer(rb"([^\0])\1*", tiles.tiles[first : first + tiles.columns]):
            left, right = tiles.x + run.start() * tiles.size, tiles.x + run.end() * tiles.size
            outlines.setdefault(run[0][0], []).append(((left, top), (right, top), (right, bottom), (left, bottom)))
    return [Fill(tiles.role, outlines[tile], tiles.colors[tile], abutting=True) for tile in sorted(outlines)]
