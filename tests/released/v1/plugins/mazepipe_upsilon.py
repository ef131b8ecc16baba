r"""
  __      __
 /  \____/  \      Octagons and squares alternate like the fields of a chessboard,
| 0  | 1|  2 |     and are numbered row by row. An octagon also touches the four
 \__/ __ \__/      octagons that lie diagonally from it.
 | 3|/  \| 5|
 |__|  4 |__|
     \__/
"""

import math

from pydantic import Field

import mazepipe

SIDE = 0.8
NEAR = SIDE / 2
FAR = NEAR + SIDE / math.sqrt(2)
"""From a center to the sides of a square, and of an octagon."""

STEPS = {
    "north": (0, -1),
    "northeast": (1, -1),
    "east": (1, 0),
    "southeast": (1, 1),
    "south": (0, 1),
    "southwest": (-1, 1),
    "west": (-1, 0),
    "northwest": (-1, -1),
}
SQUARE = ((-NEAR, -NEAR), (NEAR, -NEAR), (NEAR, NEAR), (-NEAR, NEAR))
OCTAGON = (
    *((-NEAR, -FAR), (NEAR, -FAR), (FAR, -NEAR), (FAR, NEAR)),
    *((NEAR, FAR), (-NEAR, FAR), (-FAR, NEAR), (-FAR, -NEAR)),
)


class Upsilon(mazepipe.GridKind):
    """Octagons and squares, with eight and four ways out."""

    name = "upsilon"
    width: int = Field(15, ge=1, description="Cells in a row. An odd number puts an octagon in each corner.")
    height: int = Field(15, ge=1, description="Rows.")

    def _is_octagon(self, cell: int) -> bool:
        return sum(divmod(cell, self.width)) % 2 == 0

    def cell_count(self) -> int:
        return self.width * self.height

    def side_names(self, cell: int) -> list[str]:
        return list(STEPS)[:: 1 if self._is_octagon(cell) else 2]

    def neighbors(self, cell: int) -> list[int | None]:
        y, x = divmod(cell, self.width)
        return [self.cell_at(x + right, y + down) for right, down in map(STEPS.__getitem__, self.side_names(cell))]

    def center(self, cell: int) -> tuple[float, float]:
        y, x = divmod(cell, self.width)
        return FAR + x * (NEAR + FAR), FAR + y * (NEAR + FAR)

    def corners(self, cell: int) -> list[tuple[float, float]]:
        x, y = self.center(cell)
        return [(x + right, y + down) for right, down in (OCTAGON if self._is_octagon(cell) else SQUARE)]


@mazepipe.hookimpl
def mazepipe_register(registry: mazepipe.Registry) -> None:
    registry.add(Upsilon)
