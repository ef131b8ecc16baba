"""How large a picture is, and where in it the maze lies."""

import math
from typing import NamedTuple

from mazepipe.drawing.geometry import extent
from mazepipe.drawing.scene import Frame
from mazepipe.drawing.style import DEFAULT_CELL_PIXELS, Style
from mazepipe.drawing.units import PIXELS_PER_INCH
from mazepipe.errors import InputError
from mazepipe.limits import DRAWN_CELLS
from mazepipe.model.blocks import block_size, require_rows_and_columns
from mazepipe.model.grid import Grid

COMFORTABLE_PIXELS = 4000
"""Default cells shrink to keep a picture's longer side near this."""


class Layout(NamedTuple):
    width: float
    height: float
    frame: Frame
    """From the grid's units, or from tiles in a block picture, to the picture's."""
    wall_width: float
    millimeters: float | None


def is_blocks(grid: Grid, style: Style) -> bool:
    return style.style == "blocks" or grid.capabilities.tile_map


def is_physical(style: Style) -> bool:
    return style.paper is not None or (style.cell_size is not None and style.cell_size.is_physical)


def lay_out(grid: Grid, style: Style, dpi: float = PIXELS_PER_INCH) -> Layout:
    """Measure a picture without drawing it, and refuse one that cannot be drawn."""
    if blocks := is_blocks(grid, style):
        require_rows_and_columns(grid, "style: blocks")
        left, top, right, bottom = 0.0, 0.0, *map(float, block_size(grid))
    else:
        DRAWN_CELLS.check(grid.size, "the maze", "A PNG in `style: blocks` can be larger.")
        left, top, right, bottom = extent(grid)
    across, down = right - left, bottom - top

    margin = style.margin.pixels(dpi) if style.margin else None
    if style.paper:
        margin = dpi / 2 if margin is None else margin
        room = [side.pixels(dpi) - 2 * margin for side in style.paper]
    if style.cell_size:
        cell = style.cell_size.pixels(dpi)
    elif style.paper:
        border = style.wall_width.pixels(dpi) if style.wall_width else 0
        spare = 0 if blocks or border else 0.1
        cell = min((room[0] - border) / (across + spare), (room[1] - border) / (down + spare))
        if margin:  # a solution reaches almost half a cell past each opening, and may take half of the margin
            cell = min(cell, (room[0] + margin) / (across + 1), (room[1] + margin) / (down + 1))
    else:
        most = DEFAULT_CELL_PIXELS // 2 if blocks and not grid.capabilities.tile_map else DEFAULT_CELL_PIXELS
        cell = max(1 if blocks else 4, min(most, COMFORTABLE_PIXELS // max(across, down)))

    wall = cell / 10 if is_physical(style) else max(round(cell / 10), min(1, cell / 2))
    wall = 0 if blocks else style.wall_width.pixels(dpi) if style.wall_width else wall
    if wall >= cell:
        raise InputError("no room is left for corridors; lower wall_width or margin, or raise cell_size or paper")
    inner = across * cell + wall, down * cell + wall
    if style.paper:
        if inner[0] > room[0] + 1e-6 or inner[1] > room[1] + 1e-6:
            raise InputError(f"the maze does not fit on {style.paper} paper; lower cell_size or leave it out")
        width, height = (side.pixels(dpi) for side in style.paper)
    else:
        margin = math.floor(cell / 2) if margin is None else margin
        width, height = inner[0] + 2 * margin, inner[1] + 2 * margin
    frame = Frame(cell, (width - across * cell) / 2 - left * cell, (height - down * cell) / 2 - top * cell)
    return Layout(width, height, frame, wall, 25.4 / dpi if is_physical(style) else None)
