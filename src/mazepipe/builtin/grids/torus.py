"""
        B
  +---+   +---+
A   0 | 1   2   A
  +---+   +---+
        B
"""

from collections.abc import Sequence

from pydantic import Field

from mazepipe.builtin.grids.square import Square


class Torus(Square):
    """Square cells with no border: east meets west, and north meets south."""

    name = "torus"
    width: int = Field(20, ge=3, description="Cells in a row.")
    height: int = Field(20, ge=3, description="Rows.")

    def neighbors(self, cell: int) -> Sequence[int | None]:
        y, x = divmod(cell, self.width)
        around = (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)
        return [self.cell_at(x % self.width, y % self.height) for x, y in around]
