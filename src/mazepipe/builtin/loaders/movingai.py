from __future__ import annotations

from typing import TYPE_CHECKING

from mazepipe.formats.detection import is_movingai
from mazepipe.formats.wall_map_loader import WallMapLoader

if TYPE_CHECKING:
    from mazepipe.formats.wall_map import Unit, WallMap


class MovingAiLoader(WallMapLoader):
    """A map of the MovingAI pathfinding benchmarks. Routes take no diagonal steps."""

    name = "movingai"
    suffixes = (".map",)

    @classmethod
    def recognizes(cls, data: bytes) -> bool:
        return is_movingai(data)

    def read(self, data: bytes, unit: Unit | None) -> WallMap:
        from mazepipe.formats.text.movingai import read_movingai

        return read_movingai(data)
