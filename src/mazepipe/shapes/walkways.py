"""Where a route can run in an irregular cell: its center, the edges that it can reach, and a door in the outline."""

from collections.abc import Sequence
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
import shapely
from shapely import Polygon

from mazepipe.limits import SIDES
from mazepipe.model.mosaic import around, stretch
from mazepipe.shapes.mesh import length
from mazepipe.shapes.regions import UNIT
from mazepipe.shapes.voronoi import Corner, Ring

NARROWEST = 0.48 * UNIT
"""The shortest edge that can open."""
ELBOW_ROOM = 0.2 * UNIT
"""How far a route keeps from the walls."""
DOOR_ROOM, AMPLE_ROOM = 0.33 * UNIT, 0.38 * UNIT
NARROWEST_DOOR, WIDEST_DOOR = 0.55 * UNIT, 0.95 * UNIT
CENTER_STEP = UNIT // 8

Span = tuple[int, int]
"""The places of a side's first and last corner."""


class Walkway(NamedTuple):
    center: Corner
    sides: dict[int, Span]
    """By the face that each leads to."""
    may_have_door: bool
    """Whether it lies on the outline, and has room for the mark of a start or a goal."""


def walkway(ring: Ring, beyond: Sequence[int | None]) -> Walkway:
    """The center from which the most neighbors can be reached in a straight line, and the sides that lead to them."""
    center, sides, is_on_outline = _centroid(ring), dict[int, Span](), None in beyond
    edges = [(x2 - x1, y2 - y1) for (x1, y1), (x2, y2) in around(ring)]
    for square, place in sorted([(x * x + y * y, place) for place, (x, y) in enumerate(edges)], reverse=True):
        if square >= NARROWEST**2 and (other := beyond[place]) is not None and len(sides) + is_on_outline < SIDES.most:
            sides.setdefault(other, (place, (place + 1) % len(ring)))
    if not is_on_outline and _is_convex(edges):
        return Walkway(center, sides, False)
    polygon = Polygon(ring)
    for centers in (np.array([center]), _points_in(polygon)):
        reached = np.array([_reaches(centers, ring, span) for span in sides.values()], bool).reshape(-1, len(centers))
        room = np.minimum(np.rint(shapely.distance(polygon.exterior, shapely.points(centers))), AMPLE_ROOM)
        if reached.all() and room.min() == AMPLE_ROOM and shapely.contains_xy(polygon, *centers[0]):
            break
    remoteness = ((centers - center) ** 2).sum(axis=1)
    best = np.lexsort((remoteness, -room, -reached.sum(axis=0)))[0]
    x, y = map(int, centers[best])
    return Walkway((x, y), dict(compress(sides.items(), reached[:, best])), is_on_outline and room[best] >= DOOR_ROOM)


def door(ring: Ring, center: Corner, beyond: Sequence[int | None], land: Polygon) -> Span | None:
    """The stretch of the outer border that is widest and nearest to the center, and has open ground outside it."""
    count, choices = len(ring), []
    for first in range(count):
        last, walked = first, 0
        while beyond[last] is None and (walked := walked + length(ring[last], ring[(last + 1) % count])) <= WIDEST_DOOR:
            last = (last + 1) % count
            if (width := length(ring[first], ring[last])) >= NARROWEST_DOOR:
                bulge = walked - width
                choices.append((length(center, _middle(ring, (first, last))) - width + 4 * bulge, first, last))
    for _, first, last in sorted(choices):
        (x1, y1), (x2, y2), (x, y) = ring[first], ring[last], _middle(ring, (first, last))
        doorstep = shapely.Point(x + (y2 - y1) // 2, y - (x2 - x1) // 2)
        if shapely.distance(land, doorstep) >= ELBOW_ROOM and _reaches(np.array([center]), ring, (first, last))[0]:
            return first, last
    return None


def _reaches(centers: Any, ring: Ring, span: Span) -> Any:
    """For each center, whether the way from it to the middle of a side is clear of the rest of the outline."""
    ways = shapely.linestrings(np.stack([centers, np.broadcast_to(_middle(ring, span), centers.shape)], axis=1))
    return np.rint(shapely.distance(shapely.linestrings(stretch(ring, span[1], span[0])), ways)) >= ELBOW_ROOM


def _middle(ring: Ring, span: Span) -> Corner:
    (x1, y1), (x2, y2) = ring[span[0]], ring[span[1]]
    return (x1 + x2) // 2, (y1 + y2) // 2


def _points_in(polygon: Polygon) -> Any:
    left, top, right, bottom = map(int, polygon.bounds)
    x, y = np.meshgrid(np.arange(left, right, CENTER_STEP), np.arange(top, bottom, CENTER_STEP))
    inside = shapely.contains_xy(polygon, x, y)
    return np.column_stack([x[inside], y[inside]]) if inside.any() else np.array([[left, top]])


def _centroid(ring: Ring) -> Corner:
    x = y = whole = 0
    for (x1, y1), (x2, y2) in around(ring):
        weight = x1 * y2 - x2 * y1
        x, y, whole = x + (x1 + x2) * weight, y + (y1 + y2) * weight, whole + 3 * weight
    return x // whole, y // whole


def _is_convex(edges: list[tuple[int, int]]) -> bool:
    return all(x1 * y2 >= x2 * y1 for (x1, y1), (x2, y2) in around(edges))
