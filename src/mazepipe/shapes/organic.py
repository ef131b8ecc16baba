"""Irregular cells that fill an outline, and can all be reached through passages of a fair width."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from shapely import Polygon

from mazepipe.errors import InputError
from mazepipe.kernels.rng import Rng
from mazepipe.model.mosaic import CellShape, twice_the_area
from mazepipe.shapes import regions, voronoi
from mazepipe.shapes.mesh import Mesh
from mazepipe.shapes.regions import UNIT, Outline
from mazepipe.shapes.voronoi import Corner
from mazepipe.shapes.walkways import Walkway, door, walkway

SMALLEST_CELL = 0.35 * UNIT**2
SMALLEST_PART = 3
"""Fewer cells than this behind a narrow place become part of the cell before it. For more, the place is widened."""
MOST_WIDENINGS = 12
MOST_REMEMBERED = 1000


def organic_cells(outline: Outline, count: int, pattern: int) -> Sequence[CellShape]:
    cut = _remembered if count <= MOST_REMEMBERED else _cut
    return cut(regions.region_of(outline), count, pattern)


def _cut(region: Polygon, count: int, pattern: int) -> Sequence[CellShape]:
    # The eye notices an uneven cell among a few, and a round costs more among many.
    rounds = min(max(30_000 // count, 2), 16)
    sites = voronoi.scattered(region, count, Rng(pattern))
    for _ in range(MOST_WIDENINGS):
        sites = voronoi.relaxed(sites, region, rounds)
        cells = _Cells(Mesh(voronoi.faces_around(sites, region)))
        if len(cells.part_of) < 2:
            break
        if len(set(cells.part_of.values())) == 1:
            return tuple(cells.shapes(region))
        region, rounds = regions.bridged([region], cells.narrow_places()), 1
    raise InputError(
        f"the mask is too thin to hold {count:,} cells", suggestion="ask for more, which makes them smaller"
    )


_remembered = lru_cache(maxsize=64)(_cut)


class _Cells:
    """A mesh without its slivers, and without the tips that no route can enter."""

    def __init__(self, mesh: Mesh) -> None:
        self.mesh = mesh
        self.walkways: dict[int, Walkway] = {}
        self._dissolve([face for face, ring in mesh.rings.items() if twice_the_area(ring) < 2 * SMALLEST_CELL])
        while True:
            parts = sorted(self._parts(), key=len)
            if not (strays := [face for part in parts[:-1] if len(part) < SMALLEST_PART for face in part]):
                break
            self._dissolve(strays)
        self.part_of = {face: part[0] for part in parts for face in part}

    def _dissolve(self, faces: list[int]) -> None:
        mesh = self.mesh
        for face in faces:
            if face in mesh.rings and len(mesh.rings) > 1:
                mesh.dissolve(face)
        known = {face: way for face, way in self.walkways.items() if way.sides.keys() <= mesh.rings.keys()}
        self.walkways = {face: known.get(face) or walkway(ring, mesh.beyond(face)) for face, ring in mesh.rings.items()}
        self.neighbors = {face: self._agreeing_with(face) for face in mesh.rings}

    def _agreeing_with(self, face: int) -> list[int]:
        """The faces that it reaches, and that reach it through the same edge."""
        ways, rings = self.walkways, self.mesh.rings
        return [
            other
            for other, (first, _) in ways[face].sides.items()
            if (back := ways[other].sides.get(face)) and rings[other][back[1]] == rings[face][first]
        ]

    def _parts(self) -> Iterator[list[int]]:
        seen = set()
        for first in self.walkways:
            if first not in seen:
                seen.add(first)
                part = [first]
                for face in part:
                    part += (new := [other for other in self.neighbors[face] if other not in seen])
                    seen.update(new)
                yield part

    def narrow_places(self) -> Iterator[tuple[Corner, Corner]]:
        """For each two parts that touch, the centers of two of their cells that do."""
        joined = set()
        for face, way in self.walkways.items():
            for other in self.mesh.beyond(face):
                if other is not None and (pair := (self.part_of[face], self.part_of[other]))[0] < pair[1]:
                    if pair not in joined:
                        yield way.center, self.walkways[other].center
                    joined.add(pair)

    def shapes(self, region: Polygon) -> Iterator[CellShape]:
        """The cells in rows from the top left, with a door for each that lies on the outer border."""
        land = Polygon(region.exterior)
        for face, way in sorted(self.walkways.items(), key=lambda each: (each[1].center[1] // UNIT, each[1].center)):
            ring, sides = self.mesh.rings[face], [way.sides[other] for other in self.neighbors[face]]
            if way.may_have_door and (span := door(ring, way.center, self.mesh.beyond(face), land)):
                sides.append(span)
            (x, y), corners = way.center, [(x / UNIT, y / UNIT) for x, y in ring]
            yield CellShape(corners, (x / UNIT, y / UNIT), sorted(sides))
