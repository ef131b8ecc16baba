"""From a wall map to a maze in the unit that was asked for, with its ends."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from mazepipe.errors import InputError
from mazepipe.extension.context import Context
from mazepipe.extension.loaders import LoadRequest
from mazepipe.formats.file_ends import with_ends
from mazepipe.formats.tiles_to_cells import as_cells, without_outside
from mazepipe.formats.wall_map import Mark, Position, WallMap
from mazepipe.limits import CELLS
from mazepipe.model.blocks import require_rows_and_columns, tile_map
from mazepipe.model.maze import Maze

TOO_MANY_TILES = "it has more tiles than a grid can hold, so ends and steps are counted in cells"


def to_maze(wall_map: WallMap, request: LoadRequest, context: Context) -> Maze:
    unit = request.unit
    if unit == "cell" and wall_map.unit == "tile":
        wall_map = as_cells(wall_map)
    elif unit is None and wall_map.unit == "tile" and wall_map.walls.size > CELLS.most:
        with suppress(InputError):  # tiles that are no cells go on to be refused for their number
            wall_map = replace(as_cells(wall_map), notes=[*wall_map.notes, TOO_MANY_TILES])
    if wall_map.unit == "cell":
        wall_map = without_outside(wall_map)
    wall_map = replace(wall_map, unit=unit or wall_map.unit)
    maze = wall_map.maze(context.registry)
    context.note(f"read as {maze.grid.width}x{maze.grid.height} {wall_map.unit}s, from {wall_map.source}")
    for note in wall_map.notes:
        context.note(note)

    starts = {} if request.start is not None else {wall_map.cell_of(mark): mark for mark in wall_map.starts}
    if len(starts) > 1:
        first, second, *_ = starts.values()
        raise second.place.error(f"a second start, after the one at {first.place}", "keep one, or give the start")
    goals = (
        () if request.goal is not None or request.goals else tuple(dict.fromkeys(map(wall_map.cell_of, wall_map.goals)))
    )
    return with_ends(maze, request, next(iter(starts), None), goals, context)


def wall_map_of(maze: Maze, source: str) -> WallMap:
    """A maze that some other loader made, to be read in another unit."""
    require_rows_and_columns(maze.grid, "changing the unit")
    blocks = tile_map(maze)
    walls = np.frombuffer(blocks.tiles, bool).reshape(blocks.rows, blocks.columns)

    def mark(cell: int) -> Mark:
        y, x = divmod(blocks.tile_of(cell), blocks.columns)
        return Mark(x, y, Position(name=f"cell {cell}"))

    starts = [] if maze.start is None else [mark(maze.start)]
    return WallMap(
        walls, "tile" if maze.grid.capabilities.tile_map else "cell", source, starts, list(map(mark, maze.goals))
    )
