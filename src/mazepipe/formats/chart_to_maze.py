"""From a chart to a maze in the unit that was asked for, with its ends."""

from dataclasses import replace

import numpy as np

from mazepipe.errors import InputError
from mazepipe.extension.context import Context
from mazepipe.extension.ends import GivenEnds
from mazepipe.formats.chart import Chart, Mark, Unit
from mazepipe.formats.file_ends import with_ends
from mazepipe.formats.tiles_to_cells import fold, without_outside
from mazepipe.model.blocks import require_rows_and_columns, tile_map
from mazepipe.model.maze import Maze


def settle(chart: Chart, unit: Unit | None, given: GivenEnds, context: Context) -> Maze:
    if unit == "cell" and chart.unit == "tile":
        chart = fold(chart)
    if chart.unit == "cell":
        chart = without_outside(chart)
    chart = replace(chart, unit=unit or chart.unit)
    maze = chart.maze(context.registry)
    context.note(f"read as {maze.grid.width}x{maze.grid.height} {chart.unit}s, from {chart.source}")
    for note in chart.notes:
        context.note(note)

    starts = {} if given.start is not None else {chart.cell_of(mark): mark for mark in chart.starts}
    if len(starts) > 1:
        first, second, *_ = starts.values()
        raise InputError(f"{second.place}: a second start, after the one at {first.place}; keep one, or give the start")
    goals = () if given.goal is not None or given.goals else tuple(dict.fromkeys(map(chart.cell_of, chart.goals)))
    return with_ends(maze, given, next(iter(starts), None), goals, context)


def chart_of(maze: Maze, source: str) -> Chart:
    """A maze that some other loader made, to be settled in another unit."""
    require_rows_and_columns(maze.grid, "changing the unit")
    blocks = tile_map(maze)
    walls = np.frombuffer(blocks.tiles, bool).reshape(blocks.rows, blocks.columns)

    def mark(cell: int) -> Mark:
        y, x = divmod(blocks.tile_of(cell), blocks.columns)
        return Mark(x, y, f"cell {cell}")

    starts = [] if maze.start is None else [mark(maze.start)]
    return Chart(
        walls, "tile" if maze.grid.capabilities.tile_map else "cell", source, starts, list(map(mark, maze.goals))
    )
