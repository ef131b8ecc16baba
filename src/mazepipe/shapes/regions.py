"""Areas of the plane, as polygons on a lattice of whole numbers, where every platform cuts and joins them alike.

Shapely's `buffer` is not used here: its curves rest on sines, and change between its releases.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon

from mazepipe.model.lattice import Point

UNIT = 1000
"""The steps of the lattice in the width of a cell."""
BRIDGE_WIDTH = 0.8 * UNIT
CLOCK = np.array(
    [(x * a, y * b) for x, y in ((1, 0), (0.87, 0.5), (0.5, 0.87), (0, 1)) for a in (-1, 1) for b in (-1, 1)]
)
"""Points around a circle."""

Points = NDArray[np.float64]
Outline = Sequence[Sequence[Point]]
"""The outer border, clockwise, and then the rim of each hole, counterclockwise."""


def region_of(outline: Outline) -> Polygon:
    border, *holes = (np.rint(np.array(loop) * UNIT) for loop in outline)
    return Polygon(border, holes)


def outline_of(region: Polygon) -> Outline:
    region = shapely.orient_polygons(shapely.normalize(region))
    return tuple(tuple((x / UNIT, y / UNIT) for x, y in ring.coords[:-1]) for ring in shapely.get_rings(region))


def pieces(geometry: Any) -> list[Polygon]:
    """The polygons in a geometry, largest first."""
    parts = shapely.get_parts(shapely.get_parts(shapely.normalize(geometry)))
    return sorted((part for part in parts if isinstance(part, Polygon) and part.area), key=lambda part: -part.area)


def on_lattice(geometry: Any) -> Any:
    return shapely.set_precision(shapely.set_precision(geometry, 1), 0)


def bridged(parts: Iterable[Polygon], spans: Iterable[Any]) -> Polygon:
    """The parts with a corridor added between each pair of points."""
    ends = CLOCK * BRIDGE_WIDTH / 2
    corridors = [shapely.multipoints(np.rint([*(ends + start), *(ends + end)])).convex_hull for start, end in spans]
    return pieces(on_lattice(shapely.union_all([*parts, *corridors], grid_size=1)))[0]


def shortest_spans(parts: Sequence[Polygon]) -> list[tuple[Points, Points]]:
    """The pairs of points between which bridges join all parts with the least length (Prim's algorithm)."""
    piers = [_piers(part) for part in parts]
    points, part_of = np.concatenate(piers), np.repeat(range(len(parts)), [*map(len, piers)])
    distance, partner = np.full(len(points), np.inf), np.zeros_like(points)
    spans, newest, apart = [], 0, np.ones(len(points), bool)
    for _ in parts[1:]:
        apart &= part_of != newest
        for pier in piers[newest]:
            from_pier = ((points - pier) ** 2).sum(axis=1)
            nearer = from_pier < distance
            distance[nearer], partner[nearer] = from_pier[nearer], pier
        nearest = np.where(apart, distance, np.inf).argmin()
        spans.append((points[nearest], partner[nearest].copy()))
        newest = part_of[nearest]
    return spans


def _piers(part: Polygon) -> Points:
    """Points just inside the edge that have room around them for a bridge's end, or as nearly so as any has."""
    edge: Points = np.rint(shapely.get_coordinates(shapely.segmentize(part.boundary, UNIT / 4)))
    step = UNIT // 4
    near = np.unique((np.rint(edge / step)[:, None] + np.rint(CLOCK * 2)).reshape(-1, 2), axis=0) * step
    inside = near[shapely.contains_xy(part, *near.T)]
    if not len(inside):
        return edge
    room = np.rint(shapely.distance(part.boundary, shapely.points(inside)))
    piers: Points = inside[room >= min(BRIDGE_WIDTH / 2, room.max() * 0.8)]
    return piers
