"""
+---+---+
| 0 | 1 |
+---+---+
| 2 | 3 |
+---+---+
"""

from collections.abc import Sequence
from typing import ClassVar

from mazepipe import Capabilities, RectangularGrid
from mazepipe.model.lattice import Point


class Square(RectangularGrid):
    """Square cells in rows and columns."""

    name = "square"
    capabilities: ClassVar = Capabilities(rows_and_columns=True, seams=False)

    def neighbors(self, cell: int) -> Sequence[int | None]:
        y, x = divmod(cell, self.width)
        return self.cell_at(x, y - 1), self.cell_at(x + 1, y), self.cell_at(x, y + 1), self.cell_at(x - 1, y)

    def side_names(self, cell: int) -> Sequence[str]:
        return "north", "east", "south", "west"

    def corners(self, cell: int) -> Sequence[Point]:
        y, x = divmod(cell, self.width)
        return (x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)

    def center(self, cell: int) -> Point:
        y, x = divmod(cell, self.width)
        return x + 0.5, y + 0.5
