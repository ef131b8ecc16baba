from typing import ClassVar

from mazepipe import Capabilities
from mazepipe.builtin.grids.square import Square


class Tiles(Square):
    """A loaded tile map: every tile is a cell, and the walls are blocked cells."""

    name = "tiles"
    capabilities: ClassVar = Capabilities(rows_and_columns=True, tile_map=True, seams=False)
