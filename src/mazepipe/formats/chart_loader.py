"""The base of the built-in loaders of other programs' formats."""

from __future__ import annotations

from abc import abstractmethod
from typing import TYPE_CHECKING

from mazepipe.extension.context import Context
from mazepipe.extension.ends import GivenEnds
from mazepipe.extension.kinds import Loader
from mazepipe.model.maze import Maze

if TYPE_CHECKING:
    from mazepipe.formats.chart import Chart, Unit


class ChartLoader(Loader):
    """Reads walls and marks as the file has them, so that the `load` stage can apply its unit and its ends."""

    @abstractmethod
    def read(self, data: bytes, unit: Unit | None) -> Chart:
        """The file's chart. It need not be in the unit that is asked for."""

    def load(self, data: bytes, context: Context) -> Maze:
        from mazepipe.formats.chart_to_maze import settle

        return settle(self.read(data, None), None, GivenEnds(), context)
