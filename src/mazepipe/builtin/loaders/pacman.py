from __future__ import annotations

from typing import TYPE_CHECKING

from mazepipe.formats.detection import is_pacman
from mazepipe.formats.wall_map_loader import WallMapLoader

if TYPE_CHECKING:
    from mazepipe.formats.wall_map import Unit, WallMap


class PacmanLoader(WallMapLoader):
    """A layout of the Pac-Man search exercises: % is a wall, P is the start, and each dot is a goal."""

    name = "pacman"
    suffixes = (".lay",)

    @classmethod
    def recognizes(cls, data: bytes) -> bool:
        return is_pacman(data)

    def read(self, data: bytes, unit: Unit | None) -> WallMap:
        from mazepipe.formats.text.pacman import read_pacman

        return read_pacman(data)
