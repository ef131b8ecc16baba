"""Clean pictures of square mazes: blocks at any size of tile, and upright line drawings."""

from contextlib import suppress
from functools import cached_property

import numpy as np
from PIL import Image

from mazepipe.errors import InputError
from mazepipe.formats.image.cell_grid import Found, find_cells
from mazepipe.formats.image.extra_ink import maze_box, without_extra_ink
from mazepipe.formats.image.tile_grid import common_tile, exact_tiles, find_tiles
from mazepipe.formats.image.wall_pixels import NoGridError, Pixels, Tone
from mazepipe.formats.image.wall_thickness import rim_of, run_lengths, thickness
from mazepipe.formats.tiles_to_cells import as_cells
from mazepipe.formats.wall_map import Flags, Mark, Position, Unit, WallMap

NOT_CLEAN = "no upright grid of walls was found in the picture"
RED, GREEN, BLUE = range(3)
MOST_GOALS = 16
LEAST_WALL = 0.2
"""With less ink than this, hairlines in a margin are lines and no tiles."""


def read_picture(image: Image.Image, unit: Unit | None, tone: Tone | None) -> WallMap:
    pixels = Pixels(image)
    whole, tone = pixels.walls(tone)
    if whole.all() or not whole.any():
        raise NoGridError(NOT_CLEAN)
    picture = Picture(pixels, whole, tone)
    tiles = picture.tiles(insist=unit == "tile")
    if (picture.has_margin or not tiles) and (walls := without_extra_ink(whole)) is not whole:
        picture = Picture(pixels, walls, tone)
        tiles = picture.tiles(insist=unit == "tile")
    if tiles and (unit == "tile" or not (unit or picture.has_margin)):
        return tiles
    if tiles:
        with suppress(InputError):
            return as_cells(tiles)
    # Blocks that stand on no grid of cells can only be tiles.
    if wall_map := picture.cells() or tiles or picture.uneven_tiles():
        return wall_map
    may_be_tiles = pixels.is_crisp and not picture.has_margin and unit != "tile"
    if may_be_tiles:
        raise NoGridError(f"{NOT_CLEAN}. It may be a map of tiles", suggestion="set unit to tile", fix={"unit": "tile"})
    raise NoGridError(NOT_CLEAN)


class Picture:
    """The wall pixels of a picture, and the ways to read them."""

    def __init__(self, pixels: Pixels, whole: Flags, tone: Tone) -> None:
        self.pixels, self.whole, self.tone = pixels, whole, tone
        self.has_margin = not rim_of(whole).any()
        # Where there is no margin, a row of floor at the edge is one of the tiles.
        self.tile_box = self.box if self.has_margin else (slice(0, None), slice(0, None))

    @cached_property
    def box(self) -> tuple[slice, slice]:
        return maze_box(self.whole)

    def tiles(self, insist: bool) -> WallMap | None:
        """As blocks: if the thinnest walls are as thick as the narrowest corridors or, on insisting, if they fit."""
        walls, is_crisp = self.whole[self.tile_box], self.pixels.is_crisp
        if walls.all():
            return None
        wall, corridor = thickness(walls), thickness(~walls)
        size = min(wall, corridor)
        if _are_as_wide(walls, wall, corridor) if is_crisp else abs(wall - corridor) < max(1.2, size / 8):
            size = (wall + corridor) / 2
        elif not insist or (self.has_margin and corridor > 4 * wall):
            return None
        if self.has_margin and size < 2 and not insist and walls.mean() < LEAST_WALL:
            return None
        exact = common_tile(walls)
        if exact > size - 0.5 and (is_crisp or 1 < exact <= min(walls.shape) / 3):
            return self._wall_map(exact_tiles(walls, exact), "tile", self.tile_box)
        found = find_tiles(walls, size) if size >= 2 else None
        if found is None and insist and is_crisp and (exact > 1 or not self.has_margin):
            found = exact_tiles(walls, exact)
        return self._wall_map(found, "tile", self.tile_box) if found and min(found.walls.shape) >= 3 else None

    def uneven_tiles(self) -> WallMap | None:
        """As a map with rooms, where only a few walls and corridors are one tile wide."""
        walls = self.whole[self.tile_box]
        size = common_tile(walls)
        if not self.pixels.is_crisp or walls.all() or (self.has_margin and size == 1):
            return None
        if size > 2 or min(_lengths(walls)) == min(_lengths(~walls)) == size:
            return self._wall_map(exact_tiles(walls, size), "tile", self.tile_box)
        return None

    def cells(self) -> WallMap | None:
        walls = self.whole[self.box]
        found = None if walls.all() else find_cells(walls)
        return self._wall_map(found, "cell", self.box) if found else None

    def _wall_map(self, found: Found, unit: Unit, box: tuple[slice, slice]) -> WallMap:
        ys, xs = found.ys + box[0].start, found.xs + box[1].start
        step = 1 if unit == "tile" else 2
        floors = ~found.walls[step - 1 :: step, step - 1 :: step]
        red, green, blue = (
            [
                Mark(step * x + step - 1, step * y + step - 1, Position(name=f"pixel {xs[x]},{ys[y]}"))
                for y, x in _first_few(self.pixels.is_vivid(channel, ys, xs) & floors, MOST_GOALS + 1)
            ]
            if self.pixels.has_vivid(channel)
            else []
            for channel in (RED, GREEN, BLUE)
        )
        # Color counts as a mark only where it is rare: it may as well be a tint or a route.
        starts, goals = (green, blue or (red if len(red) == 1 else [])) if green or len(blue) > 1 else (red, blue)
        if len(starts) != 1 or not 0 < len(goals) <= MOST_GOALS:
            starts, goals = [], []
        kind = "a picture of blocks" if unit == "tile" else "a line drawing"
        return WallMap(found.walls, unit, kind + " with light walls" * (self.tone == "light"), starts, goals)


def _first_few(flags: Flags, most: int) -> list[tuple[int, int]]:
    """The rows and columns of the first flags that are set. There may be too many to list them all."""
    rows = np.flatnonzero(flags.any(axis=1))[:most]
    return [(int(rows[y]), x) for y, x in np.argwhere(flags[rows])[:most].tolist()]


def _lengths(flags: Flags) -> set[int]:
    return {int(length) for view in (flags, flags.T) for length in np.unique(run_lengths(view))}


def _are_as_wide(walls: Flags, wall: float, corridor: float) -> bool:
    """Scaling leaves some tiles a pixel wider than others, but then walls and corridors come in both widths."""
    widths = {round(wall), round(corridor)}
    is_scaled = abs(wall - corridor) <= 1 < min(widths) and bool(widths & _lengths(walls) & _lengths(~walls))
    return abs(wall - corridor) < 0.5 or is_scaled
