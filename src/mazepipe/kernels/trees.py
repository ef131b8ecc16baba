"""Perfect mazes, which are trees. One pass proves that, and then any route can be read off with no search."""

from __future__ import annotations

from array import array

from mazepipe.kernels import in_bounds
from mazepipe.kernels.sides import LOWEST_SIDE, SIDE_COUNT
from mazepipe.kernels.table import Table, integers


@in_bounds
def rooted_tree(table: Table, open_sides: bytes) -> bytearray | None:
    """For each cell, the one side that leads toward a root, as a set of sides. None if the maze is not perfect.

    Dead ends are cut off in rounds, which never breaks a loop. The sides need not be known to be sound: a cut takes
    a passage that is open from both ends, so if the cuts account for every open side, all walls agree.
    """
    result = bytearray(table.size)
    uncut = result
    passage_ends, count = 0, 0
    for cell in range(table.size):
        pattern = table.pattern(cell)
        uncut[cell] = open_sides[cell] & table.linked_sides[pattern]
        passage_ends += SIDE_COUNT[open_sides[cell] & ~table.outer_sides[pattern]]
        count += SIDE_COUNT[uncut[cell]] == 1
    if passage_ends != 2 * (table.usable - 1):
        return None
    return result if _cut_dead_ends(table, uncut, count) == table.usable - 1 else None


@in_bounds
def _cut_dead_ends(table: Table, uncut: bytearray, count: int) -> int:
    """Cut off the `count` dead ends, then those that this leaves, and so on. Returns how many cuts were made."""
    dead_ends, found, cuts = integers(count + 1, 0), 0, 0
    for cell in range(table.size):
        dead_ends[found] = cell  # kept only if the next line counts it, which is faster than an `if` in a maze
        found += SIDE_COUNT[uncut[cell]] == 1
    while found:
        count, found = found, 0
        for place in range(count):
            cell = dead_ends[place]
            slot = table.pattern(cell) * 8 + LOWEST_SIDE[uncut[cell]]
            parent, back = cell + table.offsets[slot], 1 << table.backs[slot]
            if uncut[cell] and uncut[parent] & back:
                uncut[parent] ^= back
                cuts += 1
                dead_ends[found] = parent
                found += SIDE_COUNT[uncut[parent]] == 1
    return cuts


def only_route(table: Table, tree: bytearray, start: int, goal: int) -> array[int]:
    """The cells from the start to the goal: toward the root from both, until the two ways meet."""
    outward, back = _depth(table, tree, start), _depth(table, tree, goal)
    result = integers(outward + back + 1, 0)
    route, first, last = result, 0, outward + back
    while start != goal:
        if outward > back:
            route[first] = start
            start, outward, first = _parent(table, tree, start), outward - 1, first + 1
        else:
            route[last] = goal
            goal, back, last = _parent(table, tree, goal), back - 1, last - 1
    route[last] = goal
    return result[:first] + result[last:]


def _parent(table: Table, tree: bytearray, cell: int) -> int:
    return table.neighbor(cell, LOWEST_SIDE[tree[cell]])


def _depth(table: Table, tree: bytearray, cell: int) -> int:
    steps = 0
    while tree[cell]:
        cell, steps = _parent(table, tree, cell), steps + 1
    return steps
