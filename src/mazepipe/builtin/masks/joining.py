"""Making whatever a mask leaves into one connected grid."""

import numpy as np

from mazepipe.builtin.masks.sampling import Flags
from mazepipe.errors import InputError
from mazepipe.kernels import measuring, outlines
from mazepipe.model.grid import Grid
from mazepipe.text import counted

SMALLEST_PART = 4
SMALLEST_SHARE_OF_LARGEST = 100
"""A part with fewer than 4 cells, or under a hundredth of the largest part's, is a speck."""


def in_one_piece(grid: Grid, inside: Flags) -> tuple[Grid, list[str]]:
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
