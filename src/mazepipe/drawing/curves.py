"""Lines with their corners rounded."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import pairwise

from mazepipe.drawing.polylines import EPSILON, on_one_circle, simplify
from mazepipe.drawing.scene import Curve, Line, Step
from mazepipe.model.lattice import Point

HANDLE = 0.55
"""How far a curve's handles reach toward the corner. This makes a quarter circle of a right angle."""
SLIGHTEST_TURN = 0.02

Corners = Mapping[Point, Collection[Point]]
"""Each point to round, with the two points that it lies between."""


class Rounder:
    """Cuts `reach` off both arms of a corner, or what room there is, and joins them with a curve."""

    def __init__(self, reach: float, arc_center: Point | None) -> None:
        self._reach, self._center = reach, arc_center

    def corners(self, links: Mapping[Point, Sequence[Point]]) -> Corners:
        """Those points at which just two lines meet, at an angle."""
        return {point: tuple(ends) for point, ends in links.items() if len(ends) == 2 and self._turns(point, *ends)}

    def _turns(self, point: Point, before: Point, after: Point) -> bool:
        return abs(self._along(point, before, 0)[1] + self._along(point, after, 0)[1]) > SLIGHTEST_TURN

    def smooth(self, points: Sequence[Point]) -> Line:
        """A line with all its corners rounded."""
        points = [points[0], *(point for last, point in pairwise(points) if math.dist(last, point) > EPSILON)]
        corners: dict[Point, list[Point]] = {}
        for before, point, after in _triples(points):  # a walk may pass a point twice, or turn right around at it
            if before != after and self._turns(point, before, after):
                corners.setdefault(point, []).extend((before, after))
        return self.line(points, corners)

    def line(self, points: Sequence[Point], corners: Corners) -> Line:
        """A line that is rounded wherever it goes round one of the corners."""
        is_loop = len(points) > 3 and points[0] == points[-1]
        line: list[Step] = []
        run = [] if is_loop else [points[0]]
        for before, point, after in _triples([points[-2], *points] if is_loop else points):
            if before in (arms := corners.get(point, ())) and after in arms and before != after:
                (start, first), (end, second) = (self._arm(point, other, corners) for other in (before, after))
                line += [*simplify([*run, start], self._center)[bool(line) :], Curve(*end, first, second)]
                run = [end]
            else:
                run.append(point)
        last = (line or run)[0][:2] if is_loop else points[-1]
        return (*line, *simplify([*run, last], self._center)[bool(line) :])

    def _arm(self, corner: Point, other: Point, corners: Corners) -> tuple[Point, Point]:
        """Where the curve leaves one arm of a corner, and its handle there."""
        distance = min(self._reach, math.dist(corner, other) / (2 if other in corners else 1))
        place, heading = self._along(corner, other, distance)
        return _point(place), _point(place - heading * distance * HANDLE)

    def _along(self, start: Point, end: Point, distance: float) -> tuple[complex, complex]:
        """The point that far along a side, and the side's direction there."""
        here, there = complex(*start), complex(*end)
        if self._center is None or not on_one_circle(start, end, self._center):
            heading = (there - here) / abs(there - here)
            return here + heading * distance, heading
        center = complex(*self._center)
        way = math.copysign(1, ((there - center) / (here - center)).imag)
        spoke = (here - center) * math.e ** (1j * way * distance / abs(here - center))
        return center + spoke, 1j * way * spoke / abs(spoke)


def _triples(points: Sequence[Point]) -> Iterator[tuple[Point, Point, Point]]:
    return zip(points, points[1:], points[2:], strict=False)


def _point(number: complex) -> Point:
    return number.real, number.imag
