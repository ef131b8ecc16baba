from __future__ import annotations

from typing import TYPE_CHECKING

from mazepipe.builtin.loaders.charts import ChartLoader
from mazepipe.builtin.reading.sniffing import text_kind

if TYPE_CHECKING:
    from mazepipe.builtin.reading.chart import Chart, Unit


class AsciiLoader(ChartLoader):
    """A maze drawn in text: `#` tiles, `+--+` or `o---o` lines, box-drawing characters, or `_` and `|`."""

    name = "ascii"
    suffixes = (".txt", ".maze")

    @classmethod
    def recognizes(cls, data: bytes) -> bool:
        return text_kind(data) not in (None, "matrix")

    def read(self, data: bytes, unit: Unit | None) -> Chart:
        from mazepipe.builtin.reading.block_text import read_blocks
        from mazepipe.builtin.reading.line_art import read_lines
        from mazepipe.builtin.reading.underscores import read_underscores

        readers = {"lines": read_lines, "underscores": read_underscores}
        return readers.get(text_kind(data) or "", read_blocks)(data)
