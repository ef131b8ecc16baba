from __future__ import annotations

from typing import TYPE_CHECKING

from mazepipe.formats.chart_loader import ChartLoader
from mazepipe.formats.detection import text_kind

if TYPE_CHECKING:
    from mazepipe.formats.chart import Chart, Unit


class AsciiLoader(ChartLoader):
    """A maze drawn in text: `#` tiles, `+--+` or `o---o` lines, box-drawing characters, or `_` and `|`."""

    name = "ascii"
    suffixes = (".txt", ".maze")

    @classmethod
    def recognizes(cls, data: bytes) -> bool:
        return text_kind(data) not in (None, "matrix")

    def read(self, data: bytes, unit: Unit | None) -> Chart:
        from mazepipe.formats.text.blocks import read_blocks
        from mazepipe.formats.text.line_art import read_lines
        from mazepipe.formats.text.underscores import read_underscores

        readers = {"lines": read_lines, "underscores": read_underscores}
        return readers.get(text_kind(data) or "", read_blocks)(data)
