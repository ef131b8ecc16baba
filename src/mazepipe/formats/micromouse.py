"""The binary files of micromouse contests."""

import math

import numpy as np

from mazepipe.errors import InputError
from mazepipe.formats.cell_sides import from_sides, sides_in_bits
from mazepipe.formats.detection import MOUSE_SIZES
from mazepipe.formats.wall_map import Position, WallMap


def read_micromouse(data: bytes) -> WallMap:
    """One byte a cell, column by column from the bottom left. The high bits are a mouse's own notes."""
    if len(data) not in MOUSE_SIZES:
        cause = "the maze is cut off; " * (len(data) < MOUSE_SIZES[0])
        raise InputError(f"{cause}it has {len(data):,} bytes, and a micromouse file has 256, or 1,024 for 32x32")
    side = math.isqrt(len(data))
    sides = sides_in_bits(np.frombuffer(data, np.uint8).reshape(side, side).T[::-1])
    return from_sides(sides, "a binary micromouse file", lambda x, y: Position(name=f"byte {x * side + side - 1 - y}"))
