"""Short segments into long lines, with straight runs merged and arcs found."""

import math
from collections.abc import Iterable, Iterator, Sequence

from mazepipe.drawing.scene import Arc, Line
from mazepipe.model.lattice import Point

Segment = tuple[Point, Point]
EPSILON = 1e-4


def snap(point: Point) -> Point:
    """The same value for a corner, whichever of its cells worked it out."""
    # The odd shift keeps common fractions away from the values at which rounding flips.
    return (point[0] * 1048576 + 0.4321) // 1 / 1048576, (point[1] * 1048576 + 0.4321) // 1 / 1048576


def join(segments: Iterable[Segment], arc_center: Point | None = None) -> list[Line]:
    """Chain segments whose ends are equal, drawing each segment once."""
    return [simplify(points, arc_center) for points in chains(links_of(segments))]


def links_of(segments: Iterable[Segment]) -> dict[Point, list[Point]]:
    """For each end of a segment, the other ends of all that meet there."""
    links: dict[Point, list[Point]] = {}
    for start, end in segments:
        links.setdefault(start, []).append(end)
        links.setdefault(end, []).append(start)
    return links


def chains(links: dict[Point, list[Point]]) -> Iterator[list[Point]]:
    """Use the links up, in long runs of points."""
    for loops in (False, True):  # a chain that begins at a loose end is never cut in two
        for first, others in links.items():
            while others and (loops or len(others) % 2):
                points = [first]
                while ahead := links[points[-1]]:
                    following = ahead.pop()
                    links[following].remove(points[-1])
                    points.append(following)
                yield points


def on_one_circle(point: Point, other: Point, center: Point) -> bool:
    return abs(math.dist(point, center) - math.dist(other, center)) < EPSILON


def simplify(points: Sequence[Point], arc_center: Point | None = None) -> Line:
    """A line through the points, without those that lie within a straight run or an arc."""
    line: list[Point | Arc] = [points[0]]
    for point in points[1:]:
        last = line[-1]
        if abs(point[0] - last[0]) + abs(point[1] - last[1]) < EPSILON:
            continue
        if arc_center is not None and on_one_circle(last[:2], point, arc_center):
            clockwise = _turn(arc_center, last, point) > 0
            if isinstance(last, Arc) and last.clockwise == clockwise and _within_quarter(line[-2], point, arc_center):
                line.pop()
            line.append(Arc(*point, arc_center, clockwise))
        elif len(line) > 1 and not isinstance(last, Arc) and abs(_turn(line[-2], last, point)) < EPSILON:
            line[-1] = point
        else:
            line.append(point)
    return tuple(line)


def _turn(origin: Point | Arc, first: Point | Arc, second: Point) -> float:
    return (first[0] - origin[0]) * (second[1] - origin[1]) - (first[1] - origin[1]) * (second[0] - origin[0])


def _within_quarter(start: Point | Arc, end: Point, center: Point) -> bool:
    return (start[0] - center[0]) * (end[0] - center[0]) + (start[1] - center[1]) * (end[1] - center[1]) > EPSILON
