r"""
   /\----/\
  /0 \1 /2 \
 /____\/____\
 \ 3  /\ 5  /
  \  /4 \  /
   \/____\/
"""

import math
from collections.abc import Sequence
from typing import ClassVar, Self

from pydantic import model_validator

from mazepipe import Capabilities, RectangularGrid
from mazepipe.model.lattice import Point

HALF_SIDE = 0.8
ROW_HEIGHT = HALF_SIDE * math.sqrt(3)


class Triangle(RectangularGrid):
    """Triangles that point up and down in turn. Nearly twice the width as height makes a square picture."""

    name = "triangle"
    capabilities: ClassVar = Capabilities(seams=False)

    @model_validator(mode="after")
    def _connect(self) -> Self:
        if self.width == 1 and self.height > 2:
            raise ValueError("the cells of a triangle grid 1 wide and over 2 high do not connect; raise width")
        return self

    def _points_up(self, cell: int) -> bool:
        return sum(divmod(cell, self.width)) % 2 == 0

    def neighbors(self, cell: int) -> Sequence[int | None]:
        y, x = divmod(cell, self.width)
        if self._points_up(cell):
            return self.cell_at(x + 1, y), self.cell_at(x, y + 1), self.cell_at(x - 1, y)
        return self.cell_at(x, y - 1), self.cell_at(x + 1, y), self.cell_at(x - 1, y)

    def side_names(self, cell: int) -> Sequence[str]:
        return ("east", "south", "west") if self._points_up(cell) else ("north", "east", "west")

    def corners(self, cell: int) -> Sequence[Point]:
        y, x = divmod(cell, self.width)
        left, middle, right = x * HALF_SIDE, (x + 1) * HALF_SIDE, (x + 2) * HALF_SIDE
        top, bottom = y * ROW_HEIGHT, (y + 1) * ROW_HEIGHT
        if self._points_up(cell):
            return (middle, top), (right, bottom), (left, bottom)
        return (left, top), (right, top), (middle, bottom)
