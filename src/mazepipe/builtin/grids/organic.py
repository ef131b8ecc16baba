from __future__ import annotations

from collections.abc import Iterable, Sequence

from pydantic import Field

from mazepipe import CellShape, FittedGrid
from mazepipe.model.lattice import Point


class Organic(FittedGrid):
    """Irregular cells, like pebbles, whose outer wall is the mask's own smooth outline."""

    name = "organic"
    cells: int = Field(150, ge=12, description="About how many cells fill the mask, or a square without one.")
    pattern: int = Field(0, ge=0, lt=2**32, description="Another number scatters the cells differently.")

    @classmethod
    def options_for_size(cls, width: int, height: int) -> dict[str, int]:
        return {"cells": width * height}

    def cell_count(self) -> int:
        return self.cells

    def cut(self, outline: Sequence[Sequence[Point]]) -> Iterable[CellShape]:
        from mazepipe.shapes.organic import organic_cells

        return organic_cells(outline, self.cells, self.pattern)
