from __future__ import annotations

from typing import TYPE_CHECKING

from mazepipe.formats.detection import is_pyamaze
from mazepipe.formats.wall_map_loader import WallMapLoader

if TYPE_CHECKING:
    from mazepipe.formats.wall_map import Unit, WallMap


class PyamazeLoader(WallMapLoader):
    """A CSV file as pyamaze saves it, with a line for each cell."""

    name = "pyamaze"

    @classmethod
    def recognizes(cls, data: bytes) -> bool:
        return is_pyamaze(data)

    def read(self, data: bytes, unit: Unit | None) -> WallMap:
        from mazepipe.formats.text.cell_lists import read_pyamaze

        return read_pyamaze(data)
