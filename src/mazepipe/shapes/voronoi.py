"""Cutting a region into faces of about one size: the areas around points that are spread evenly over it."""

from itertools import pairwise
from typing import Any

import numpy as np
import shapely
from shapely import LinearRing, LineString, Polygon

from mazepipe.kernels.rng import Rng
from mazepipe.shapes.regions import UNIT, Points, pieces

SAMPLE_STEP = UNIT // 4
LONGEST_EDGE = 0.3 * UNIT
"""Of the outline, so that a door can begin almost anywhere along it."""

Corner = tuple[int, int]
Ring = list[Corner]


def scattered(region: Polygon, count: int, rng: Rng) -> Points:
    """A random point from each of `count` equal shares of the region, which is dealt out in bands a cell high."""
    left, top, right, bottom = map(int, region.bounds)
    x, y = np.meshgrid(np.arange(left + 1, right, SAMPLE_STEP), np.arange(top + 1, bottom, SAMPLE_STEP))
    shapely.prepare(region)
    inside = shapely.contains_xy(region, x, y)
    x, y = x[inside], y[inside]
    samples = np.column_stack([x, y])[np.lexsort((y, x, y // UNIT))]
    chosen = [(share * len(samples) + rng.randrange(len(samples))) // count for share in range(count)]
    jitter = [(rng.randrange(SAMPLE_STEP), rng.randrange(SAMPLE_STEP)) for _ in chosen]
    return np.unique(samples[chosen] + np.array(jitter) - SAMPLE_STEP // 2, axis=0).astype(np.float64)


def relaxed(sites: Points, region: Polygon, rounds: int) -> Points:
    """Lloyd's method: each site moves, again and again, to the middle of the area that is nearest to it."""
    for _ in range(rounds):
        inner, crossing = _areas(sites, region)
        clipped = shapely.intersection(shapely.convex_hull(crossing), region, grid_size=1)
        faces = [*inner, *(largest for each in clipped for largest in pieces(each)[:1])]
        sites = np.unique(np.rint(shapely.get_coordinates(shapely.centroid(faces))), axis=0)
    return sites


def faces_around(sites: Points, region: Polygon) -> list[Ring]:
    """The pieces into which the sites' areas cut the region. Pieces that touch have the same corners."""
    inner, crossing = _areas(sites, region)
    lines = [*shapely.boundary(crossing), shapely.segmentize(region.boundary, LONGEST_EDGE)]
    outer = _faces(lines, crossing, region)
    if cuts := [_across(face, hole) for face in outer for hole in face.interiors]:
        outer = _faces(lines + cuts, crossing, region)
    rings = shapely.get_exterior_ring(shapely.orient_polygons([*inner, *outer]))
    coordinates, ring_of = shapely.get_coordinates(rings, return_index=True)
    corners: list[Corner] = [*map(tuple, coordinates.astype(np.int64).tolist())]
    spans = pairwise([0, *np.cumsum(np.bincount(ring_of)).tolist()])
    return sorted(_from_the_left(corners[start : stop - 1]) for start, stop in spans)


def _areas(sites: Points, region: Polygon) -> tuple[Any, Any]:
    """The area nearest to each site: those that lie well inside the region, and those that its outline crosses."""
    left, top, right, bottom = region.bounds
    far = 2 * (right - left + bottom - top)
    sentinels = [(x, y) for x in (left - far, right + far) for y in (top - far, bottom + far)]  # to close every area
    diagram = shapely.voronoi_polygons(shapely.multipoints(np.vstack([sites, sentinels])))
    areas = shapely.get_parts(shapely.remove_repeated_points(shapely.transform(diagram, np.rint)))
    shapely.prepare(region)
    is_inner = shapely.contains_properly(region, areas)
    return areas[is_inner], areas[~is_inner & shapely.intersects(region, areas)]


def _faces(lines: list[Any], areas: Any, region: Polygon) -> Any:
    """What the lines enclose within the region and one of the areas."""
    faces = shapely.get_parts(shapely.polygonize(shapely.get_parts(shapely.union_all(lines, grid_size=1))))
    points = shapely.point_on_surface(faces)
    within = np.unique(shapely.STRtree(areas).query(points, "intersects")[0])
    return faces[within][shapely.contains(region, points[within])]


def _across(face: Polygon, hole: LinearRing) -> LineString:
    """A line that cuts a face in two through a hole in it, since a cell can have none."""
    corners = face.exterior.coords
    return LineString([min(corners), np.rint(hole.centroid.coords[0]), max(corners)])


def _from_the_left(ring: Ring) -> Ring:
    first = ring.index(min(ring))
    return ring[first:] + ring[:first]
