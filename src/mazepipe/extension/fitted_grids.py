"""The base class of grids that are cut to the outline of their mask."""

from __future__ import annotations

import math
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property

from mazepipe.errors import InputError, blame
from mazepipe.extension.grids import GridKind
from mazepipe.extension.masks import Mask
from mazepipe.limits import FITTED_CELLS
from mazepipe.model.grid import Grid
from mazepipe.model.lattice import Point
from mazepipe.model.mosaic import CellShape, Mosaic, MosaicLattice

TRACED_PIXELS = 900 * 900
LONGEST_TRACE = 6000
THINNEST_STROKE, CLEAR_STROKE = 0.8, 1.2
"""In cells: below the first a mask is refused, and the error gives the size that reaches the second."""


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
        from mazepipe.shapes.tracing import traced

        area = self._area()
        with blame(mask.label()):
            mask = mask.for_outline()
            aspect = mask.aspect()
            rows = min(math.sqrt(TRACED_PIXELS / aspect), LONGEST_TRACE, LONGEST_TRACE / aspect)
            pixels = mask.sampled(math.ceil(rows * aspect), math.ceil(rows))
            outline, scale, notes = traced(pixels, area)
            height, width = (count * scale for count in pixels.shape)
            if (stroke := mask.stroke_width() * height) < THINNEST_STROKE:
                cells = math.ceil(area * (CLEAR_STROKE / stroke) ** 2 / 10) * 10
                raise InputError(f"{mask} cannot be made out in {area:,} cells", suggestion=f"ask for {cells:,} cells")
            underlay = mask.underlay((0, 0, width, height))
        return Grid(Mosaic(self.describe(), self.cut(outline)), underlay=underlay), notes
