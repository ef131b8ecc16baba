from typing import ClassVar

from mazepipe.builtin.grids.square import Square


class Tiles(Square):
    """A loaded tile map: every tile is a cell, and the walls are blocked cells."""

    name = "tiles"
    solid: ClassVar[bool] = True
