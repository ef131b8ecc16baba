"""Short segments into long lines, with straight runs merged and arcs found."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from mazepipe.drawing.scene import Arc, Line, flatten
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
        elif len(line) > 1 and not isinstance(last, Arc) and _goes_straight_on(line[-2], last, point):
            line[-1] = point
        else:
            line.append(point)
    return tuple(line)


def _goes_straight_on(before: Point | Arc, at: Point | Arc, ahead: Point) -> bool:
    """False also where a walk turns right around, as it does at a key."""
    onward = (at[0] - before[0]) * (ahead[0] - at[0]) + (at[1] - before[1]) * (ahead[1] - at[1])
    return onward > 0 and abs(_turn(before, at, ahead)) < EPSILON


def _turn(origin: Point | Arc, first: Point | Arc, second: Point) -> float:
    return (first[0] - origin[0]) * (second[1] - origin[1]) - (first[1] - origin[1]) * (second[0] - origin[0])


def _within_quarter(start: Point | Arc, end: Point, center: Point) -> bool:
    return (start[0] - center[0]) * (end[0] - center[0]) + (start[1] - center[1]) * (end[1] - center[1]) > EPSILON


def outside_circle(lines: Iterable[Line], center: Point, radius: float) -> list[Line]:
    """What is left of the lines once a round hole is cut into them."""
    middle, pieces = complex(*center), list[list[complex]]()
    for line in lines:
        pieces.append([])
        for start, end in pairwise(complex(*point) for point in flatten(line, radius / 500)):
            if start == end:
                continue
            # Seen from the segment, which then runs from 0 to 1 along the real axis.
            hole = (middle - start) / (end - start)
            half = math.sqrt(max(0, (radius / abs(end - start)) ** 2 - hole.imag**2))
            enters, leaves = hole.real - half, hole.real + half
            if not half or enters >= 1 or leaves <= 0:
                pieces[-1] += [end] if pieces[-1] else [start, end]
                continue
            if enters > 0:
                pieces[-1] += [start, start + (end - start) * enters]
            pieces.append([start + (end - start) * leaves, end] if leaves < 1 else [])
    return [tuple((point.real, point.imag) for point in piece) for piece in pieces if piece]
