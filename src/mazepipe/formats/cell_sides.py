"""Formats that give the four walls of every cell, and so give each inner wall twice."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from mazepipe.formats.wall_map import Flags, Position, WallMap, between_cells, first_of

MOST_ONE_SIDED = 0.02
"""The odd wall that only one of its cells knows of is still a wall. With more, this is some other kind of file."""


def from_sides(sides: Flags, source: str, position_of: Callable[[int, int], Position]) -> WallMap:
    """`sides` holds the north, east, south and west wall of each row and column, and `position_of` takes x and y."""
    north, east, south, west = sides.transpose(2, 0, 1)
    one_sided = np.zeros_like(north)
    one_sided[1:] |= north[1:] != south[:-1]
    one_sided[:, 1:] |= west[:, 1:] != east[:, :-1]
    if one_sided.mean() > MOST_ONE_SIDED and (found := first_of(one_sided)):
        y, x = found
        others = ", as do many others" * (int(one_sided.sum()) > 4)
        raise position_of(x, y).error(f"cell {x},{y} and its neighbors disagree about their walls{others}")
    across = np.pad(north, ((0, 1), (0, 0))) | np.pad(south, ((1, 0), (0, 0)))
    upright = np.pad(west, ((0, 0), (0, 1))) | np.pad(east, ((0, 0), (1, 0)))
    doubt = ", keeping the walls that only one of their cells has" * bool(one_sided.any())
    return WallMap(between_cells(across, upright), "cell", source + doubt)


def is_open_only_below(sides: Flags) -> bool:
    """Whether the border is whole but for gaps in the bottom wall, as when the last rows of a file are lost."""
    return bool(sides[0, :, 0].all() and sides[:, -1, 1].all() and sides[:, 0, 3].all() and not sides[-1, :, 2].all())


def is_open_only_at_right(sides: Flags) -> bool:
    return is_open_only_below(sides.transpose(1, 0, 2)[:, :, ::-1])


def sides_in_bits(cells: NDArray[np.uint8]) -> Flags:
    """North is 1, east 2, south 4 and west 8."""
    return np.unpackbits(cells[:, :, None], axis=2, count=4, bitorder="little").view(bool)
