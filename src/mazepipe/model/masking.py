"""Where the cells of a grid fall on a shape, and how those inside it become one connected grid."""

import math
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from mazepipe.errors import InputError, InvalidMazeError
from mazepipe.kernels import measuring, outlines
from mazepipe.model.grid import Grid
from mazepipe.text import counted

Numbers = NDArray[np.float64]
Flags = NDArray[np.bool_]

SMALLEST_PART = 4
SMALLEST_SHARE_OF_LARGEST = 100
"""A part with fewer than 4 cells, or under a hundredth of the largest part's, is a speck."""
FEWEST_CELLS, LEAST_SHARE_OF_GRID = 16, 0.05
"""A mask whose largest part is under this share is no maze if it keeps fewer cells, or loses half of them as specks."""


class Fit(NamedTuple):
    """The largest box of a mask's proportions in a grid's first panel. The mask takes 1 / `reach` of it."""

    x: float
    y: float
    half_height: float
    aspect: float
    reach: float

    @classmethod
    def of(cls, grid: Grid, aspect: float, reach: float) -> Self:
        left, top, right, bottom = grid.bounds_of(grid.panels[0])
        half_height = min((bottom - top) / 2, (right - left) / 2 / aspect)
        return cls((left + right) / 2, (top + bottom) / 2, half_height, aspect, reach)

    @property
    def height(self) -> float:
        """The mask's, in cells."""
        return 2 * self.half_height / self.reach

    @property
    def box(self) -> tuple[float, float, float, float]:
        across, down = self.height * self.aspect / 2, self.height / 2
        return self.x - across, self.y - down, self.x + across, self.y + down

    def centers(self, grid: Grid) -> tuple[Numbers, Numbers]:
        """The cells' centers, scaled so that the mask's box runs from -1 to 1 both ways."""
        if grid.capabilities.square_walls:
            rows, columns = np.divmod(np.arange(grid.size), grid.width)
            x, y = columns + 0.5, rows + 0.5
        else:
            x, y = np.fromiter(map(grid.center, range(grid.size)), (np.float64, 2), grid.size).T
        for panel in grid.panels[1:]:  # each is laid on the first, so that all take the shape
            left, top, right, bottom = grid.bounds_of(panel)
            x[np.asarray(panel)] += self.x - (left + right) / 2
            y[np.asarray(panel)] += self.y - (top + bottom) / 2
        return (x - self.x) / (self.half_height * self.aspect) * self.reach, (
            y - self.y
        ) / self.half_height * self.reach

    def size_for(self, grid: Grid, factor: float) -> dict[str, int]:
        """The grid's sizes that would make the mask that many times as large, where they are known."""
        left, top, right, bottom = grid.bounds_of(grid.panels[0])
        height = 2 * self.half_height * factor
        growth = {"width": height * self.aspect / (right - left), "height": height / (bottom - top), "rings": factor}
        sizes = {name: size for name, size in grid.description.items() if name in growth}
        return {name: max(size, math.ceil(size * growth[name])) for name, size in sizes.items()}


def checked(inside: Flags, count: int) -> Flags:
    inside = np.asarray(inside)
    if inside.dtype != np.bool_ or inside.shape != (count,):
        raise InvalidMazeError("contains() must return an array with True or False for each point")
    return inside


def in_one_piece(grid: Grid, inside: Flags, subject: str) -> tuple[bytes, list[str]]:
    """The cells to block, and notes on the specks that were dropped and the bridges that were added."""
    inside = checked(inside, grid.size)
    if not inside.any():
        raise InputError(f"{subject} covers no cell of the {grid} grid; make the grid larger")
    table = grid.masked((~inside).tobytes()).table
    part_of = measuring.parts(table, table.all_open())
    labels = np.asarray(part_of)
    sizes = np.bincount(labels[inside], minlength=grid.size)
    largest = int(sizes.max())
    kept = (sizes >= min(SMALLEST_PART, largest)) & (sizes * SMALLEST_SHARE_OF_LARGEST >= largest)
    _refuse_next_to_nothing(grid, sizes[sizes > 0], int(sizes[kept & (sizes >= SMALLEST_PART)].sum()), subject)
    blocked = bytearray((~(inside & kept[labels])).tobytes())

    notes = []
    if specks := int(np.count_nonzero(sizes[~kept])):
        notes.append(f"mask: dropped {counted(specks, 'speck')} of {counted(int(sizes[~kept].sum()), 'cell')}")
    if (parts := int(kept.sum())) > 1:
        before = blocked.count(1)
        outlines.bridge_parts(grid.whole, blocked, part_of)
        notes.append(f"mask: joined {parts} parts with bridges of {counted(before - blocked.count(1), 'cell')}")
    return bytes(blocked), notes


def _refuse_next_to_nothing(grid: Grid, sizes: NDArray[np.intp], kept: int, subject: str) -> None:
    if sizes.max() < LEAST_SHARE_OF_GRID * grid.size and kept < max(FEWEST_CELLS, sizes.sum() / 2):
        seen = f"it covers {sizes.sum():,}, in {counted(len(sizes), 'piece')} of at most {counted(sizes.max(), 'cell')}"
        raise InputError(
            f"{subject} keeps only {kept:,} of the {grid.size:,} cells of the {grid} grid ({seen})",
            suggestion="use a solid shape, a larger grid, or `kind: organic`",
        )
