"""Perfect mazes, which are trees. One pass proves that, and then any route can be read off with no search."""

from __future__ import annotations

from array import array

from mazepipe.kernels import in_bounds
from mazepipe.kernels.sides import LOWEST_SIDE, SIDE_COUNT
from mazepipe.kernels.table import Table


@in_bounds
def rooted_tree(table: Table, open_sides: bytes) -> bytearray | None:
    """For each cell, the one side that leads toward a root, as a set of sides. None if the maze is not perfect.

    Dead ends are cut off one by one, which never breaks a loop. The sides need not be known to be sound: a cut takes
    a passage that is open from both ends, so if the cuts account for every open side, all walls agree.
    """
    result = bytearray(open_sides)
    uncut = result
    cuts, passage_ends = 0, 0
    for first in range(table.size):
        cell, pattern = first, table.pattern(first)
        passage_ends += SIDE_COUNT[open_sides[cell] & ~table.outer_sides[pattern]]
        while SIDE_COUNT[uncut[cell] & table.linked_sides[pattern]] == 1:
            slot = pattern * 8 + LOWEST_SIDE[uncut[cell] & table.linked_sides[pattern]]
            cell += table.offsets[slot]
            if not uncut[cell] >> table.backs[slot] & 1:
                return None
            uncut[cell] ^= 1 << table.backs[slot]
            cuts += 1
            if cell > first:  # it waits for its turn, so that no cell is cut twice
                break
            pattern = table.pattern(cell)
    return result if cuts == table.usable - 1 and passage_ends == 2 * cuts else None


def only_route(table: Table, tree: bytearray, start: int, goal: int) -> array[int]:
    """The cells from the start toward the root, until the goal's way there is met, and back along that."""
    outward, back = _way_to_root(table, tree, start), _way_to_root(table, tree, goal)
    shared = _shared_ending(outward, back)
    return outward[: len(outward) - shared] + back[len(back) - shared :: -1]


def _way_to_root(table: Table, tree: bytearray, cell: int) -> array[int]:
    way = array("i", [cell])
    while tree[cell] & table.linked(cell):
        cell = table.neighbor(cell, LOWEST_SIDE[tree[cell] & table.linked(cell)])
        way.append(cell)
    return way


def _shared_ending(one: array[int], other: array[int]) -> int:
    shared = 0
    while shared < min(len(one), len(other)) and one[len(one) - 1 - shared] == other[len(other) - 1 - shared]:
        shared += 1
    return shared
