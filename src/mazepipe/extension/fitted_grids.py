"""The base class of grids that are cut to the outline of their mask."""

from __future__ import annotations

import math
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

from mazepipe.errors import blame
from mazepipe.extension.grids import GridKind
from mazepipe.extension.masks import Mask, too_coarse, underlay_of
from mazepipe.limits import FITTED_CELLS
from mazepipe.model.grid import Grid, Underlay
from mazepipe.model.lattice import Point
from mazepipe.model.mosaic import CellShape, Mosaic, MosaicLattice

THINNEST_STROKE, CLEAR_STROKE = 0.8, 1.5
"""In cells: below the first a mask is refused, and the error gives the size that reaches the second."""

Traced = tuple[Sequence[Sequence[Point]], Underlay | None, Sequence[str]]


class FittedGrid(GridKind, MosaicLattice):
    """A grid whose cells are cut out of its mask's outline, or out of a square. Its document holds their corners."""

    @abstractmethod
    def cell_count(self) -> int:
        """About how many cells to make. The outline is scaled to have this area."""

    @abstractmethod
    def cut(self, outline: Sequence[Sequence[Point]]) -> Iterable[CellShape]:
        """The cells for an outline in one piece: its border, clockwise, then each hole's rim, counterclockwise."""

    def mosaic(self) -> Mosaic:
        return self._in_a_square

    @cached_property
    def _in_a_square(self) -> Mosaic:
        side = math.sqrt(self._area())
        return Mosaic(self.describe(), self.cut([[(0, 0), (side, 0), (side, side), (0, side)]]))

    def _area(self) -> int:
        FITTED_CELLS.check(self.cell_count(), "the grid")
        return self.cell_count()

    def fitted(self, mask: Mask) -> tuple[Grid, list[str]]:
        """The grid that fills the mask, and a note on whatever it took to get that in one piece."""
        area = self._area()
        with blame(mask.label()):
            mask = mask.for_outline()
            if type(mask).model_fields:  # an option may name a file that has changed since
                outline, underlay, notes = _traced(mask, area, self.name)
            else:
                outline, underlay, notes = _remembered(type(mask), area, self.name)
        return Grid(Mosaic(self.describe(), self.cut(outline)), underlay=underlay), list(notes)


def _traced(mask: Mask, area: int, kind: str) -> Traced:
    from mazepipe.shapes.painting import height_for
    from mazepipe.shapes.tracing import traced

    rows = height_for(aspect := mask.aspect())
    pixels = mask.sampled(math.ceil(rows * aspect), math.ceil(rows))
    scale = math.sqrt(area / (int(pixels.sum()) or 1))
    height, width = (count * scale for count in pixels.shape)
    if (stroke := mask.stroke_width() * height) < THINNEST_STROKE:
        cells = math.ceil(area * (CLEAR_STROKE / stroke) ** 2 / 10) * 10
        raise too_coarse(mask, f"{area}-cell {kind}", {"cells": cells})
    outline, notes = traced(pixels, scale, str(mask))
    return outline, underlay_of(mask, (0, 0, width, height)), notes


@lru_cache(maxsize=64)
def _remembered(mask: type[Mask], area: int, kind: str) -> Traced:
    return _traced(mask(), area, kind)
