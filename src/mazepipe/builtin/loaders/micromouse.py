from __future__ import annotations

from typing import TYPE_CHECKING

from mazepipe.formats.detection import MOUSE_SIZES
from mazepipe.formats.wall_map_loader import WallMapLoader

if TYPE_CHECKING:
    from mazepipe.formats.wall_map import Unit, WallMap


class MicromouseLoader(WallMapLoader):
    """A binary micromouse maze of 16x16 or 32x32 cells, one byte a cell."""

    name = "micromouse"
    suffixes = (".maz",)

    @classmethod
    def recognizes(cls, data: bytes) -> bool:
        return len(data) in MOUSE_SIZES and max(data) < 16

    def read(self, data: bytes, unit: Unit | None) -> WallMap:
        from mazepipe.formats.micromouse import read_micromouse

        return read_micromouse(data)
