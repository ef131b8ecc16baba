"""Where the cells of a grid fall on a shape, and how those inside it become one connected grid."""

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


def fitted_centers(grid: Grid, aspect: float) -> tuple[Numbers, Numbers]:
    """The cells' centers, scaled so that the largest box of that aspect in the grid runs from -1 to 1 both ways."""
    if grid.capabilities.square_walls:
        rows, columns = np.divmod(np.arange(grid.size), grid.width)
        x, y = columns + 0.5, rows + 0.5
    else:
        x, y = np.fromiter(map(grid.center, range(grid.size)), (np.float64, 2), grid.size).T
    left, top, right, bottom = grid.bounds
    half_height = min((bottom - top) / 2, (right - left) / 2 / aspect)
    return (x - (left + right) / 2) / (half_height * aspect), (y - (top + bottom) / 2) / half_height


def checked(inside: Flags, count: int) -> Flags:
    inside = np.asarray(inside)
    if inside.dtype != np.bool_ or inside.shape != (count,):
        raise InvalidMazeError("contains() must return an array with True or False for each point")
    return inside


def in_one_piece(grid: Grid, inside: Flags) -> tuple[Grid, list[str]]:
    inside = checked(inside, grid.size)
    if not inside.any():
        raise InputError(f"the mask covers no cell of the {grid} grid; make the grid larger")
    table = grid.masked((~inside).tobytes()).table
    part_of = measuring.parts(table, table.all_open())
    labels = np.asarray(part_of)
    sizes = np.bincount(labels[inside], minlength=grid.size)
    largest = int(sizes.max())
    kept = (sizes >= min(SMALLEST_PART, largest)) & (sizes * SMALLEST_SHARE_OF_LARGEST >= largest)
    blocked = bytearray((~(inside & kept[labels])).tobytes())

    notes = []
    if specks := int(np.count_nonzero(sizes[~kept])):
        notes.append(f"mask: dropped {counted(specks, 'speck')} of {counted(int(sizes[~kept].sum()), 'cell')}")
    if (parts := int(kept.sum())) > 1:
        before = blocked.count(1)
        outlines.bridge_parts(grid.whole, blocked, part_of)
        notes.append(f"mask: joined {parts} parts with bridges of {counted(before - blocked.count(1), 'cell')}")
    return grid.masked(bytes(blocked)), notes
