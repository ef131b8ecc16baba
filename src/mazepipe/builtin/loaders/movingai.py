from __future__ import annotations

from typing import TYPE_CHECKING

from mazepipe.formats.chart_loader import ChartLoader
from mazepipe.formats.detection import is_movingai

if TYPE_CHECKING:
    from mazepipe.formats.chart import Chart, Unit


class MovingAiLoader(ChartLoader):
    """A map of the MovingAI pathfinding benchmarks. Routes take no diagonal steps."""

    name = "movingai"
    suffixes = (".map",)

    @classmethod
    def recognizes(cls, data: bytes) -> bool:
        return is_movingai(data)

    def read(self, data: bytes, unit: Unit | None) -> Chart:
        from mazepipe.formats.text.movingai import read_movingai

        return read_movingai(data)
