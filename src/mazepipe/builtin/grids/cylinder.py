"""
  +---+---+---+
A   0 | 1   2   A
  +---+   +---+
"""

from collections.abc import Sequence

from pydantic import Field

from mazepipe.builtin.grids.square import Square


class Cylinder(Square):
    """Square cells whose east edge meets the west, as on the label of a can."""

    name = "cylinder"
    width: int = Field(20, ge=3, description="Cells in a row, which runs once around.")

    def neighbors(self, cell: int) -> Sequence[int | None]:
        y, x = divmod(cell, self.width)
        around = (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)
        return [self.cell_at(x % self.width, y) for x, y in around]
