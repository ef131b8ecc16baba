"""What the grids with a width and a height share."""

from __future__ import annotations

from array import array
from collections.abc import Callable

from pydantic import Field

from mazepipe.extension.kinds import GridKind
from mazepipe.model.lattice import RegularLattice


class Rectangular(GridKind, RegularLattice):
    width: int = Field(20, ge=1, description="Cells in a row.")
    height: int = Field(20, ge=1, description="Rows.")

    def cell_count(self) -> int:
        return self.width * self.height

    def patterns(self, pattern_of: Callable[[int], int]) -> array[int]:
        def row(y: int) -> array[int]:
            return _alternating(self.width, lambda x: array("i", [pattern_of(y * self.width + x)]))

        return _alternating(self.height, row)


def _alternating(count: int, item: Callable[[int], array[int]]) -> array[int]:
    """Items 0 to count - 1 end to end. All but the first and last repeat in pairs, so only five are made."""
    pairs = max(count - 2, 0) // 2
    result = (item(1) + item(2)) * pairs if pairs else array("i")
    result[:0] = item(0)  # in place, since a second copy would be as large as the grid
    for last in range(1 + 2 * pairs, count):
        result += item(last)
    return result
