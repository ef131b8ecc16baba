from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from pydantic import Field

from mazepipe.formats.detection import is_array
from mazepipe.formats.wall_map_loader import WallMapLoader

if TYPE_CHECKING:
    from mazepipe.formats.wall_map import Unit, WallMap


class ArrayLoader(WallMapLoader):
    """An array of tiles in a NumPy file or in JSON. 2 marks the start, and 3 a goal."""

    name = "array"
    suffixes = (".npy",)
    wall: Literal[0, 1] = Field(1, description="The value that is a wall; the other is floor.")

    @classmethod
    def recognizes(cls, data: bytes) -> bool:
        return is_array(data)

    def read(self, data: bytes, unit: Unit | None) -> WallMap:
        from mazepipe.formats.arrays import read_array

        return read_array(data, self.wall)
