"""Generators that think in rows and columns, and so need a plain square grid.

`horizontal` is each one's natural bias: the higher, the longer the corridors from west to east.
"""

from __future__ import annotations

from array import array

from mazepipe.kernels.carver import Carver
from mazepipe.kernels.rng import Rng
from mazepipe.kernels.table import integers

NORTH, EAST, SOUTH = 0, 1, 2


def binary_tree(maze: Carver, rng: Rng, across: int, upright: int, horizontal: float) -> None:
    """Open one of two fixed sides of every cell."""
    for cell in range(maze.table.size):
        linked = maze.table.linked(cell)
        can_go_across, can_go_upright = linked >> across & 1, linked >> upright & 1
        if can_go_across and (not can_go_upright or rng.random() < horizontal):
            maze.open(cell, across)
        elif can_go_upright:
            maze.open(cell, upright)


def sidewinder(maze: Carver, rng: Rng, width: int, horizontal: float) -> None:
    """Carve each row as runs to the east, and open every run to the north once."""
    for cell in range(width - 1):
        maze.open(cell, EAST)
    run_start = width
    for cell in range(width, maze.table.size):
        if (cell + 1) % width and rng.random() < horizontal:
            maze.open(cell, EAST)
        else:
            maze.open(run_start + rng.randrange(cell - run_start + 1), NORTH)
            run_start = cell + 1


def eller(maze: Carver, rng: Rng, width: int, horizontal: float) -> None:
    """Row by row: join neighbors of different sets at random, then carry every set down at least once."""
    # Each set is a ring of columns in rising order. Sets never cross, so two neighbors share a set
    # exactly when one follows the other in its ring.
    following = array("i", range(width))
    preceding = array("i", range(width))
    for row_start in range(0, maze.table.size, width):
        last_row = row_start + width == maze.table.size
        for x in range(width - 1):
            if following[x] != x + 1 and (last_row or rng.random() < horizontal):
                following[preceding[x + 1]], preceding[following[x]] = following[x], preceding[x + 1]
                following[x], preceding[x + 1] = x + 1, x
                maze.open(row_start + x, EAST)
        if last_row:
            return
        for x in range(width):
            if following[x] != x and rng.random() < horizontal:
                following[preceding[x]], preceding[following[x]] = following[x], preceding[x]
                following[x] = preceding[x] = x
            else:
                maze.open(row_start + x, SOUTH)


def division(maze: Carver, rng: Rng, width: int, horizontal: float, room_size: int) -> None:
    """Start with one room, and split it with a wall that has one door, until the rooms are small."""
    maze.open_all()
    height = maze.table.size // width
    rooms = integers(3 * (width + height), 0)  # a stack of (top left cell, columns, rows)
    top = _push(rooms, 0, 0, width, height)
    while top:
        top -= 3
        corner, columns, rows = rooms[top], rooms[top + 1], rooms[top + 2]
        if columns == 1 or rows == 1 or max(columns, rows) <= room_size:
            continue
        tallness, wideness = rows * horizontal, columns * (1 - horizontal)
        if tallness > wideness or (tallness == wideness and rng.randrange(2)):
            above = 1 + rng.randrange(rows - 1)
            _build_wall(maze, corner + (above - 1) * width, 1, columns, SOUTH, rng.randrange(columns))
            top = _push(rooms, top, corner + above * width, columns, rows - above)
            top = _push(rooms, top, corner, columns, above)
        else:
            left = 1 + rng.randrange(columns - 1)
            _build_wall(maze, corner + left - 1, width, rows, EAST, rng.randrange(rows))
            top = _push(rooms, top, corner + left, columns - left, rows)
            top = _push(rooms, top, corner, left, rows)


def _push(rooms: array[int], top: int, corner: int, columns: int, rows: int) -> int:
    rooms[top], rooms[top + 1], rooms[top + 2] = corner, columns, rows
    return top + 3


def _build_wall(maze: Carver, first: int, stride: int, length: int, side: int, door: int) -> None:
    for place in range(length):
        if place != door:
            maze.close(first + place * stride, side)


def corridor(maze: Carver, width: int) -> None:
    """One corridor that winds through every row."""
    for row_start in range(0, maze.table.size, width):
        for cell in range(row_start, row_start + width - 1):
            maze.open(cell, EAST)
        if row_start:
            maze.open(row_start + (width - 1) * (row_start // width % 2), NORTH)
