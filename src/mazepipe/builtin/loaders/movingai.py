from __future__ import annotations

from typing import TYPE_CHECKING

from mazepipe.builtin.loaders.charts import ChartLoader
from mazepipe.builtin.reading.sniffing import is_movingai

if TYPE_CHECKING:
    from mazepipe.builtin.reading.chart import Chart, Unit


class MovingAiLoader(ChartLoader):
    """A map of the MovingAI pathfinding benchmarks. Routes take no diagonal steps."""

    name = "movingai"
    suffixes = (".map",)

    @classmethod
    def recognizes(cls, data: bytes) -> bool:
        return is_movingai(data)

    def read(self, data: bytes, unit: Unit | None) -> Chart:
        from mazepipe.builtin.reading.movingai import read_movingai

        return read_movingai(data)
