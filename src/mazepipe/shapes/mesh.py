"""Faces that know which others they touch, and can be merged."""

from collections import Counter
from collections.abc import Iterable
from math import isqrt

from mazepipe.model.mosaic import around
from mazepipe.shapes.voronoi import Corner, Ring


def length(start: Corner, end: Corner) -> int:
    return isqrt((end[0] - start[0]) ** 2 + (end[1] - start[1]) ** 2)


class Mesh:
    """A face's number is never used again, so what was worked out for it stays true while it is in `rings`."""

    def __init__(self, rings: Iterable[Ring]) -> None:
        self.rings: dict[int, Ring] = {}
        self._owners: dict[tuple[Corner, Corner], int] = {}
        self._added = 0
        for ring in rings:
            self._add(ring)

    def _add(self, ring: Ring) -> None:
        self.rings[self._added] = ring
        self._owners.update(dict.fromkeys(around(ring), self._added))
        self._added += 1

    def _remove(self, face: int) -> None:
        for edge in around(self.rings.pop(face)):
            del self._owners[edge]

    def beyond(self, face: int) -> list[int | None]:
        """For each edge of a face, the face on its other side."""
        return [self._owners.get((end, start)) for start, end in around(self.rings[face])]

    def dissolve(self, face: int) -> None:
        """Give a face to the neighbor that it touches most. If that would enclose a hole with each, it is left out."""
        shared = Counter[int]()
        for edge, other in zip(around(self.rings[face]), self.beyond(face), strict=True):
            if other is not None:
                shared[other] += length(*edge)
        for other, _ in shared.most_common():
            if ring := self._around_both(face, other):
                self._remove(face)
                self._remove(other)
                return self._add(ring)
        self._remove(face)

    def _around_both(self, face: int, other: int) -> Ring | None:
        edges = {*around(self.rings[face]), *around(self.rings[other])}
        outer = [edge for edge in edges if edge[::-1] not in edges]
        following = dict(outer)
        if len(following) < len(outer):
            return None
        ring = [min(following)]
        while following[ring[-1]] != ring[0]:
            ring.append(following[ring[-1]])
        return ring if len(ring) == len(outer) else None
