"""Lookups on a set of sides, which is a byte with bit n set for side n."""

SIDE_COUNT = bytes(sides.bit_count() for sides in range(256))
LOWEST_SIDE = bytes(max((sides & -sides).bit_length() - 1, 0) for sides in range(256))
NTH_SIDE = b"".join(bytes(side for side in range(8) if sides >> side & 1).ljust(8) for sides in range(256))
"""At `sides * 8 + n`."""
