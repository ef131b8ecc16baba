from __future__ import annotations

from typing import TYPE_CHECKING

from mazepipe.formats.detection import is_hex_digits
from mazepipe.formats.wall_map_loader import WallMapLoader

if TYPE_CHECKING:
    from mazepipe.formats.wall_map import Unit, WallMap


class HexDigitsLoader(WallMapLoader):
    """A hexadecimal digit for each cell, whose bits are its walls: north 1, east 2, south 4, west 8."""

    name = "hex_digits"

    @classmethod
    def recognizes(cls, data: bytes) -> bool:
        return is_hex_digits(data)

    def read(self, data: bytes, unit: Unit | None) -> WallMap:
        from mazepipe.formats.text.hex_digits import read_hex_digits

        return read_hex_digits(data)
