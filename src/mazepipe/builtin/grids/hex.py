r"""
 / \ / \
| 0 | 1 |
 \ / \ / \
  | 2 | 3 |
   \ / \ /
"""

import math
from collections.abc import Sequence
from typing import ClassVar

from mazepipe import Capabilities, RectangularGrid
from mazepipe.model.lattice import Point

RADIUS = 1 / math.sqrt(3)
CORNERS = (
    (0, -RADIUS),
    (0.5, -RADIUS / 2),
    (0.5, RADIUS / 2),
    (0, RADIUS),
    (-0.5, RADIUS / 2),
    (-0.5, -RADIUS / 2),
)


class Hex(RectangularGrid):
    """Hexagons with a point at the top; every second row lies half a cell to the right."""

    name = "hex"
    capabilities: ClassVar = Capabilities(seams=False)

    def neighbors(self, cell: int) -> Sequence[int | None]:
        y, x = divmod(cell, self.width)
        right = x + y % 2
        around = (
            (right, y - 1),
            (x + 1, y),
            (right, y + 1),
            (right - 1, y + 1),
            (x - 1, y),
            (right - 1, y - 1),
        )
        return [self.cell_at(*place) for place in around]

    def side_names(self, cell: int) -> Sequence[str]:
        return "northeast", "east", "southeast", "southwest", "west", "northwest"

    def corners(self, cell: int) -> Sequence[Point]:
        x, y = self.center(cell)
        return [(x + right, y + down) for right, down in CORNERS]

    def center(self, cell: int) -> Point:
        y, x = divmod(cell, self.width)
        return x + 0.5 + y % 2 / 2, RADIUS * (1 + 1.5 * y)
