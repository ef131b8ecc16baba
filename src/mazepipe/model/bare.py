"""The stand-in for a grid whose plugin is not installed."""

from collections.abc import Iterable, Sequence
from typing import Any

from mazepipe.errors import InputError
from mazepipe.model.lattice import Capabilities, Lattice, Point


class BareGraph(Lattice):
    """Cells and the passages that a document lists: enough to check and solve a maze, but not to draw it."""

    capabilities = Capabilities(seams=False, drawable=False)

    def __init__(
        self,
        description: dict[str, Any],
        size: int,
        passages: Iterable[tuple[int, int]],
        openings: Iterable[tuple[int, str]],
    ) -> None:
        self._description = description
        self._size = size
        self._sides: dict[int, dict[str, int | None]] = {}
        for pair in passages:
            for cell, other in (pair, pair[::-1]):
                sides = self._sides.setdefault(cell, {})
                sides[f"passage {len(sides)}"] = other
        for cell, name in openings:
            self._sides.setdefault(cell, {})[name] = None

    def describe(self) -> dict[str, Any]:
        return self._description

    def cell_count(self) -> int:
        return self._size

    def neighbors(self, cell: int) -> Sequence[int | None]:
        return list(self._sides.get(cell, {}).values())

    def side_names(self, cell: int) -> Sequence[str]:
        return list(self._sides.get(cell, {}))

    def corners(self, cell: int) -> Sequence[Point]:
        raise InputError(
            f"no installed plugin provides the grid kind {self._description['kind']!r}: "
            "the maze can be checked and solved, but has no shape to draw or to place ends on"
        )

    def cell_at(self, x: int, y: int) -> int | None:
        return None
