"""The binary files of micromouse contests."""

import math

import numpy as np

from mazepipe.errors import InputError
from mazepipe.formats.chart import Chart, between_cells, first_of
from mazepipe.formats.detection import MOUSE_SIZES

MOST_ONE_SIDED = 0.02
"""The odd wall that only one of its cells knows of is still a wall. With more, this is some other kind of file."""


def read_micromouse(data: bytes) -> Chart:
    """One byte a cell, column by column from the bottom left. The high bits are a mouse's own notes."""
    if len(data) not in MOUSE_SIZES:
        cause = "the maze is cut off; " * (len(data) < MOUSE_SIZES[0])
        raise InputError(f"{cause}it has {len(data):,} bytes, and a micromouse file has 256, or 1,024 for 32x32")
    side = math.isqrt(len(data))
    cells = np.frombuffer(data, np.uint8).reshape(side, side).T[::-1]
    north, east, south, west = (cells >> bit & 1 == 1 for bit in range(4))
    one_sided = np.zeros_like(north)
    one_sided[1:] |= north[1:] != south[:-1]
    one_sided[:, 1:] |= west[:, 1:] != east[:, :-1]
    if one_sided.mean() > MOST_ONE_SIDED and (found := first_of(one_sided)):
        y, x = found
        offset = x * side + side - 1 - y
        raise InputError(f"byte {offset}: cell {x},{y} and its neighbors disagree about their walls, as do many others")
    across = np.pad(north, ((0, 1), (0, 0))) | np.pad(south, ((1, 0), (0, 0)))
    upright = np.pad(west, ((0, 0), (0, 1))) | np.pad(east, ((0, 0), (1, 0)))
    doubt = ", keeping the walls that only one of their cells has" * bool(one_sided.any())
    return Chart(between_cells(across, upright), "cell", f"a binary micromouse file{doubt}")
