from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from pydantic import Field

from mazepipe.formats.detection import text_kind
from mazepipe.formats.wall_map_loader import WallMapLoader

if TYPE_CHECKING:
    from mazepipe.formats.wall_map import Unit, WallMap


class CsvLoader(WallMapLoader):
    """A matrix of 0 and 1, one value a tile, with commas, semicolons, tabs, blanks or nothing between them."""

    name = "csv"
    suffixes = (".csv", ".tsv")
    wall: Literal[0, 1] = Field(1, description="The value that is a wall; the other is floor.")

    @classmethod
    def recognizes(cls, data: bytes) -> bool:
        return text_kind(data) == "matrix"

    def read(self, data: bytes, unit: Unit | None) -> WallMap:
        from mazepipe.formats.text.matrix import read_matrix

        return read_matrix(data, self.wall)
