from __future__ import annotations

from typing import TYPE_CHECKING

from mazepipe.formats.detection import is_mms
from mazepipe.formats.wall_map_loader import WallMapLoader

if TYPE_CHECKING:
    from mazepipe.formats.wall_map import Unit, WallMap


class MmsLoader(WallMapLoader):
    """A maze of the mms micromouse simulator, with a line of six numbers for each cell."""

    name = "mms"
    suffixes = (".num",)

    @classmethod
    def recognizes(cls, data: bytes) -> bool:
        return is_mms(data)

    def read(self, data: bytes, unit: Unit | None) -> WallMap:
        from mazepipe.formats.text.cell_lists import read_mms

        return read_mms(data)
