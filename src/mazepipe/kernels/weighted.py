"""Dijkstra's search, where it costs something to enter a cell."""

from __future__ import annotations

from array import array

from mazepipe.kernels.table import Table, integers
from mazepipe.kernels.trace import Trace


def cheapest_ways(
    table: Table, allowed_sides: bytes, costs: array[int], source: int, trace: Trace
) -> tuple[array[int], array[int]]:
    """For each cell, the least cost of getting there from the source and the cell before it; -1 where there is no way.

    A cell costs the same from every side, so the first way that reaches it is the cheapest.
    """
    totals, before = array("q", [-1]) * table.size, integers(table.size, -1)
    total, came_from, heap = totals, before, integers(table.size, source)
    total[source], waiting = 0, 1
    while waiting:
        cell = heap[0]
        waiting -= 1
        _sink(heap, waiting, total)
        trace.mark(cell)
        exits = allowed_sides[cell] & table.linked(cell)
        for side in range(table.sides):
            other = table.neighbor(cell, side)
            if exits >> side & 1 and total[other] < 0:
                total[other], came_from[other] = total[cell] + costs[other], cell
                _rise(heap, waiting, other, total)
                waiting += 1
    return totals, before


def _rise(heap: array[int], place: int, cell: int, total: array[int]) -> None:
    """Add a cell at the end of a binary heap, and move it up past the dearer ones."""
    while place and total[heap[(place - 1) // 2]] > total[cell]:
        heap[place] = heap[(place - 1) // 2]
        place = (place - 1) // 2
    heap[place] = cell


def _sink(heap: array[int], size: int, total: array[int]) -> None:
    """Fill the empty top of a heap with the cell just past its end, and move that down past the cheaper ones."""
    cell, place, child = heap[size], 0, 1
    while child < size:
        child += child + 1 < size and total[heap[child + 1]] < total[heap[child]]
        if total[heap[child]] >= total[cell]:
            break
        heap[place], place, child = heap[child], child, 2 * child + 1
    heap[place] = cell
