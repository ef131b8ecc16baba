"""The base class of masks."""

from __future__ import annotations

import math
from abc import abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

from mazepipe.errors import InputError, blame
from mazepipe.extension.by_name import ByName
from mazepipe.extension.plugin import Plugin
from mazepipe.model.grid import Grid, Underlay

if TYPE_CHECKING:
    from mazepipe.drawing.scene import Shape
    from mazepipe.model.masking import Flags, Numbers

THINNEST_STROKE, CLEAR_STROKE = 1.3, 2.2
"""In cells: below the first a mask is refused, and the error gives the size that reaches the second."""


class Mask(Plugin):
    """A shape for a maze. It lies in a box from -1 to 1 both ways, with y down, which is fitted into the grid."""

    category = "mask"
    reserved_keys = Plugin.reserved_keys | {"shape"}

    @abstractmethod
    def contains(self, x: Numbers, y: Numbers) -> Flags:
        """For NumPy arrays of points, whether each is inside. Some may lie beyond the box."""

    def aspect(self) -> float:
        """The box's width divided by its height."""
        return 1

    def reach(self) -> float:
        """For a round grid: how far the shape reaches from its center, in halves of the box's longer side."""
        aspect = self.aspect()
        return math.sqrt(aspect * aspect + 1) / max(aspect, 1)

    def stroke_width(self) -> float:
        """For letters and the like: how wide their strokes are, as a share of the box's height.

        A grid that is too coarse to show them is refused, and the error gives the size that would do.
        """
        return math.inf

    def art(self) -> Sequence[Shape]:
        """The picture that `mask_art` shows under the maze, in any units. It is fitted into the box."""
        return ()

    def needs_art(self) -> bool:
        """Whether the shape is hard to make out without its picture, which is then shown by default."""
        return False

    def for_set(self, name: str) -> Mask:
        """The mask for the set of that name."""
        return self

    def for_outline(self) -> Mask:
        """The mask for a grid that is cut to its outline."""
        return self

    def __str__(self) -> str:
        """What an error calls the shape."""
        return self.label()

    def sampled(self, columns: int, rows: int) -> Flags:
        """The box as that many pixels, True inside the shape."""
        import numpy as np

        from mazepipe.model.masking import checked

        x, y = np.meshgrid(*((2 * np.arange(count) + 1) / count - 1 for count in (columns, rows)))
        return checked(self.contains(x.ravel(), y.ravel()), x.size).reshape(rows, columns)

    def apply(self, grid: Grid) -> tuple[Grid, list[str]]:
        """The masked grid, always in one piece, and a note on whatever that took."""
        from mazepipe.model.masking import Fit, in_one_piece

        with blame(self.label()):
            fit = Fit.of(grid, self.aspect(), 1 if grid.lattice.arc_center() is None else self.reach())
            if (stroke := self.stroke_width() * fit.height) < THINNEST_STROKE:
                raise too_coarse(self, grid, fit.size_for(grid, CLEAR_STROKE / stroke))
            blocked, notes = in_one_piece(grid, self.contains(*fit.centers(grid)), str(self))
            return grid.masked(blocked, underlay_of(self, fit.box)), notes


def too_coarse(mask: Mask, grid: object, size: dict[str, int]) -> InputError:
    wanted = " and ".join(f"{name}: {value}" for name, value in size.items())
    other_way = "" if "cells" in size else ", or use `kind: organic`, which needs fewer cells"
    return InputError(
        f"{mask} would not be legible on the {grid} grid",
        suggestion=f"give it {wanted}{other_way}" if size else "make the grid larger",
    )


def underlay_of(mask: Mask, box: tuple[float, float, float, float]) -> Underlay | None:
    return Underlay(tuple(shapes), box, mask.needs_art()) if (shapes := mask.art()) else None


MaskOption = Annotated[Mask, ByName("shape")]
"""An option that takes what a grid's `mask` takes."""
