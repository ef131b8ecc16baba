"""The shape of a grid: its border, the bridges that hold a mask together, the sites of crossings, and wall lines."""

from __future__ import annotations

from array import array

from mazepipe.kernels.forest import unite
from mazepipe.kernels.rng import Rng
from mazepipe.kernels.table import Table, integers


def blocked_cells(table: Table) -> bytes:
    """One byte a cell, 1 where it is blocked."""
    result = bytearray(table.size)
    blocked = result
    for cell in range(table.size):
        blocked[cell] = table.is_blocked(cell)
    return bytes(result)


def outer_border(whole: Table, masked: Table) -> list[tuple[int, int]]:
    """Each (cell, side) of the masked grid that faces the outside, and not a hole."""
    outside = bytearray(whole.size)
    pending = []
    if masked.usable < whole.usable:
        for cell in range(whole.size):
            if masked.is_blocked(cell) and whole.outer(cell):
                outside[cell] = 1
                pending.append(cell)
    while pending:
        cell = pending.pop()
        for side in range(whole.sides):
            other = whole.neighbor(cell, side)
            if masked.is_blocked(other) and not outside[other]:
                outside[other] = 1
                pending.append(other)
    border = []
    for cell in range(whole.size):
        if masked.outer(cell):
            for side in range(whole.sides):
                if whole.outer(cell) >> side & 1 or outside[whole.neighbor(cell, side)]:
                    border.append((cell, side))
    return border


def bridge_parts(whole: Table, blocked: bytearray, part_of: array[int]) -> None:
    """Unblock short chains of cells until all parts are one. `part_of` names each part by its first cell."""
    # All parts spread at one pace; where two that are not yet joined meet, the ways back make a bridge.
    came_from = integers(whole.size, -1)
    queue = integers(whole.size, 0)
    head, tail = 0, 0
    for cell in range(whole.size):
        if not blocked[cell]:
            came_from[cell] = queue[tail] = cell
            tail += 1
    while head < tail:
        cell = queue[head]
        head += 1
        for side in range(whole.sides):
            other = whole.neighbor(cell, side)
            if came_from[other] < 0:
                came_from[other], part_of[other] = cell, part_of[cell]
                queue[tail] = other
                tail += 1
            elif unite(part_of, cell, other):
                _unblock_back(blocked, came_from, cell)
                _unblock_back(blocked, came_from, other)


def _unblock_back(blocked: bytearray, came_from: array[int], cell: int) -> None:
    while blocked[cell]:
        blocked[cell] = 0
        cell = came_from[cell]


def crossing_sites(table: Table, width: int, density: float, rng: Rng) -> list[tuple[int, bool]]:
    """Pick (cell, whether its tunnel is horizontal) on a square grid.

    The eight cells around a site are usable and no sites, so the grid stays connected around it.
    """
    is_site = bytearray(table.size)
    sites = []
    for cell in range(table.size):
        if table.linked(cell) != 15 or table.linked(cell - width) & table.linked(cell + width) & 10 != 10:
            continue
        above = cell - width
        if is_site[cell - 1] or is_site[above - 1] or is_site[above] or is_site[above + 1]:
            continue
        if rng.random() < density:
            is_site[cell] = 1
            sites.append((cell, rng.randrange(2) == 1))
    return sites


def square_wall_lines(table: Table, open_sides: bytes, width: int) -> list[tuple[tuple[int, int], ...]]:
    """The walls of a square maze as long lines from corner to corner, each wall in exactly one."""
    stride = width + 1
    walls = bytearray(stride * (table.size // width + 1))  # for each post, the directions in which a wall leaves it
    steps = array("i", [-stride, 1, stride, -1])
    for cell in range(table.size):
        closed = 0 if table.is_blocked(cell) else ~open_sides[cell]
        post = cell + cell // width
        for side in range(4):  # clockwise around the cell from its top left
            ahead = (side + 1) & 3
            walls[post] |= (closed >> side & 1) << ahead
            post += steps[ahead]
            walls[post] |= (closed >> side & 1) << (ahead ^ 2)
    lines = []
    for loops in range(2):  # a line that begins at a loose end is never cut in two
        for first in range(len(walls)):
            while walls[first] and (loops or not walls[first] & (walls[first] - 1)):
                post, heading, line = first, 4, []
                while walls[post]:
                    if not walls[post] >> heading & 1:
                        line.append((post % stride, post // stride))
                        heading = 0
                        while not walls[post] >> heading & 1:
                            heading += 1
                    walls[post] &= ~(1 << heading)
                    post += steps[heading]
                    walls[post] &= ~(1 << (heading ^ 2))
                line.append((post % stride, post // stride))
                lines.append(tuple(line))
    return lines
