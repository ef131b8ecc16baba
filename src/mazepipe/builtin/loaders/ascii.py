from __future__ import annotations

from typing import TYPE_CHECKING

from mazepipe.formats.detection import text_kind
from mazepipe.formats.wall_map_loader import WallMapLoader

if TYPE_CHECKING:
    from mazepipe.formats.wall_map import Unit, WallMap


class AsciiLoader(WallMapLoader):
    """A maze drawn in text: `#` tiles, `+--+` or `o---o` lines, box-drawing characters, or `_` and `|`."""

    name = "ascii"
    suffixes = (".txt", ".maze")

    @classmethod
    def recognizes(cls, data: bytes) -> bool:
        return text_kind(data) not in (None, "matrix")

    def read(self, data: bytes, unit: Unit | None) -> WallMap:
        from mazepipe.formats.text.blocks import read_blocks
        from mazepipe.formats.text.line_art import read_lines
        from mazepipe.formats.text.underscores import read_underscores

        readers = {"lines": read_lines, "underscores": read_underscores}
        return readers.get(text_kind(data) or "", read_blocks)(data)
