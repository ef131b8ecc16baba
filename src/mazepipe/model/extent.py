"""How far a grid reaches, and which of its cells lie farthest out."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mazepipe.model.grid import Grid

Bounds = tuple[float, float, float, float]


def bounds(grid: Grid) -> Bounds:
    if grid.capabilities.tile_map:
        return 0, 0, grid.width, grid.height
    # Where seams cut the outside off, as on a masked torus, or a tip has no door, any cell may be the outermost.
    is_anywhere = (grid.capabilities.seams and grid.is_masked) or grid.mosaic or not (grid.border or grid.seams)
    return around(grid, grid.cells if is_anywhere else {cell for cell, _ in (*grid.border, *grid.seams)})


def around(grid: Grid, cells: Iterable[int]) -> Bounds:
    xs, ys = zip(*(point for cell in cells for point in grid.outline(cell)), strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def rim(grid: Grid) -> Sequence[int]:
    if grid.capabilities.tile_map:
        return _outermost_tiles(grid)
    return tuple(sorted({cell for cell, _ in grid.border or grid.seams})) or grid.cells


def _outermost_tiles(grid: Grid) -> Sequence[int]:
    """A tile map's inner walls all touch its outer one, so its rim is its edge and the ring inside that wall."""
    width, at_edge = grid.width, grid.whole.outer
    inner = [cell for cell in grid.cells if not at_edge(cell)]
    columns = {cell % width for cell in inner}
    ring_rows = (inner[0] // width, inner[-1] // width) if inner else ()
    ring_columns = (min(columns), max(columns)) if inner else ()
    return tuple(
        cell for cell in grid.cells if at_edge(cell) or cell // width in ring_rows or cell % width in ring_columns
    )
