"""
 Floor 1      Floor 2
+---+---+    +---+---+
| 0 | 1 |    | 4 | 5 |
+---+---+    +---+---+
| 2 | 3 |    | 6 | 7 |
+---+---+    +---+---+
"""

from __future__ import annotations

import math
from array import array
from collections.abc import Callable, Iterator, Sequence
from typing import ClassVar, Self

from pydantic import Field, model_validator

from mazepipe import Box, Capabilities, Figure, PanelGrid, RectangularGrid, Text
from mazepipe.model.lattice import Point

GAP = 2
"""Between two floors on the page, in cells."""
MOST_IN_ONE_ROW = 3
LETTER_WIDTH = 0.6


class Floors(RectangularGrid, PanelGrid):
    """Square floors, one above another, which are drawn side by side and joined by a few stairs."""

    name = "floors"
    capabilities: ClassVar = Capabilities(seams=False)
    width: int = Field(10, ge=1, description="Cells in a row.")
    height: int = Field(10, ge=1, description="Rows on each floor.")
    floors: int = Field(2, ge=1, le=1000, description="How many floors there are.")
    stairs: int = Field(3, ge=1, le=100, description="The most stairs between a floor and the next.")
    columns: int | None = Field(
        None, ge=1, description="Floors in a row on the page. By default up to three, and more of them in a block."
    )
    names: tuple[str, ...] | None = Field(
        None, description="A heading for each floor, from the lowest. By default Floor 1, Floor 2 and so on."
    )

    @model_validator(mode="after")
    def _name_every_floor(self) -> Self:
        if self.names is not None and len(self.names) != self.floors:
            raise ValueError(f"names should have one for each of the {self.floors} floors, but has {len(self.names)}")
        return self

    @property
    def _area(self) -> int:
        return self.width * self.height

    @property
    def _heading_height(self) -> int:
        return 1 + self.width // 14

    def cell_count(self) -> int:
        return self._area * self.floors

    def panels(self) -> Sequence[range]:
        return [range(first, first + self._area) for first in range(0, self.cell_count(), self._area)]

    def most_stairs(self) -> int:
        return self.stairs

    def cell_at(self, x: int, y: int) -> int | None:
        """The rows are counted on from floor to floor."""
        return y * self.width + x if 0 <= x < self.width and 0 <= y < self.height * self.floors else None

    def neighbors(self, cell: int) -> Sequence[int | None]:
        row, x = divmod(cell, self.width)
        y, height = row % self.height, self.height
        north, south = row - 1 if y else -1, row + 1 if y + 1 < height else -1
        around = (x, north), (x + 1, row), (x, south), (x - 1, row), (x, row + height), (x, row - height)
        return [self.cell_at(*place) for place in around]

    def side_names(self, cell: int) -> Sequence[str]:
        return "north", "east", "south", "west", "up", "down"

    def patterns(self, pattern_of: Callable[[int], int]) -> Iterator[array[int]]:
        for floor in self.panels():
            yield from super().patterns(lambda cell: pattern_of(floor[cell]))  # noqa: B023 - it is used up at once

    def corners(self, cell: int) -> Sequence[Point]:
        floor, place = divmod(cell, self._area)
        left, top = self._origin(floor)
        x, y = left + place % self.width, top + place // self.width
        return (x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)

    def _origin(self, floor: int) -> Point:
        usual = self.floors if self.floors <= MOST_IN_ONE_ROW else math.isqrt(self.floors - 1) + 1
        row, column = divmod(floor, self.columns or usual)
        return column * (self.width + GAP), row * (self.height + GAP + self._heading_height)

    def decorate(self, figure: Figure) -> Figure:
        headings, bounds, color = [], figure.bounds, figure.look.text_color or figure.look.wall_color
        for floor, name in enumerate(self.names or [f"Floor {floor + 1}" for floor in range(self.floors)]):
            left, top = self._origin(floor)
            middle, baseline, length = left + self.width / 2, top - 0.7, LETTER_WIDTH * max(len(name), 1)
            size = min(self._heading_height - 0.2, (self.width + GAP - 0.3) / length)
            headings.append(Text("heading", name, middle, baseline, size, color, bold=True))
            bounds = bounds.joined(
                Box(middle - size * length / 2, baseline - size, middle + size * length / 2, baseline)
            )
        return figure.adding(on_top=headings, bounds=bounds)
