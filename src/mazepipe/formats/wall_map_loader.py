"""The base of the built-in loaders of other programs' formats."""

from __future__ import annotations

from abc import abstractmethod
from typing import TYPE_CHECKING

from mazepipe.extension.context import Context
from mazepipe.extension.loaders import GuidedLoader, LoadRequest
from mazepipe.model.maze import Maze

if TYPE_CHECKING:
    from mazepipe.formats.wall_map import Unit, WallMap


class WallMapLoader(GuidedLoader):
    """Reads walls and marks as the file has them, and then applies the unit and the ends that were asked for."""

    @abstractmethod
    def read(self, data: bytes, unit: Unit | None) -> WallMap:
        """The file's walls and marks. They need not be in the unit that is asked for."""

    def load_as(self, data: bytes, request: LoadRequest, context: Context) -> Maze:
        from mazepipe.formats.wall_map_to_maze import to_maze

        return to_maze(self.read(data, request.unit), request, context)
