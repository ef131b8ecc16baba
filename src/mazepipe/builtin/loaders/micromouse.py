from __future__ import annotations

from typing import TYPE_CHECKING

from mazepipe.builtin.loaders.charts import ChartLoader
from mazepipe.builtin.reading.sniffing import MOUSE_SIZES

if TYPE_CHECKING:
    from mazepipe.builtin.reading.chart import Chart, Unit


class MicromouseLoader(ChartLoader):
    """A binary micromouse maze of 16x16 or 32x32 cells, one byte a cell."""

    name = "micromouse"
    suffixes = (".maz",)

    @classmethod
    def recognizes(cls, data: bytes) -> bool:
        return len(data) in MOUSE_SIZES and max(data) < 16

    def read(self, data: bytes, unit: Unit | None) -> Chart:
        from mazepipe.builtin.reading.micromouse import read_micromouse

        return read_micromouse(data)
