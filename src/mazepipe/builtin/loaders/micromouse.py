from __future__ import annotations

from typing import TYPE_CHECKING

from mazepipe.formats.chart_loader import ChartLoader
from mazepipe.formats.detection import MOUSE_SIZES

if TYPE_CHECKING:
    from mazepipe.formats.chart import Chart, Unit


class MicromouseLoader(ChartLoader):
    """A binary micromouse maze of 16x16 or 32x32 cells, one byte a cell."""

    name = "micromouse"
    suffixes = (".maz",)

    @classmethod
    def recognizes(cls, data: bytes) -> bool:
        return len(data) in MOUSE_SIZES and max(data) < 16

    def read(self, data: bytes, unit: Unit | None) -> Chart:
        from mazepipe.formats.micromouse import read_micromouse

        return read_micromouse(data)
