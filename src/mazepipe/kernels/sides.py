"""Sets of sides. Each is a byte with bit n set for side n."""

import io
from collections.abc import Iterable

SIDE_COUNT = bytes(sides.bit_count() for sides in range(256))
LOWEST_SIDE = bytes(max((sides & -sides).bit_length() - 1, 0) for sides in range(256))
NTH_SIDE = b"".join(bytes(side for side in range(8) if sides >> side & 1).ljust(8) for sides in range(256))
"""At `sides * 8 + n`."""


def flipped(open_sides: bytes, sides: Iterable[tuple[int, int]]) -> bytes:
    """A copy in which each of these (cell, side) is closed if it was open, and open if it was closed."""
    file = io.BytesIO(open_sides)  # a bytearray would be copied a second time on the way out
    for cell, side in sides:
        file.getbuffer()[cell] ^= 1 << side
    return file.getvalue()
