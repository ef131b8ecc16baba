"""Paths that grow by detours, before there is a maze around them."""

from __future__ import annotations

from array import array
from heapq import heappop, heappush
from itertools import pairwise

from mazepipe.kernels.rng import Rng
from mazepipe.kernels.searching import distances
from mazepipe.kernels.table import Table, integers
from mazepipe.kernels.trace import Trace

FREE, MOVABLE, FIXED = 0, 1, 2
ANY_PATH = -1
ROUGH, FLAT = 7, 1
"""A cell's toll is 2 to a random power below this. The more the tolls differ, the more a way winds."""
TRESPASS = 128
"""The extra toll of a cell that is not wanted."""
WANTED_WORTH, UNWANTED_WORTH = 3, -2
SEARCHES_BETWEEN_REPORTS = 1 << 14
NEW_GROUND = 3
"""A detour to a cell this many steps away is taken even at a loss, since later detours will build on it."""


class Paths:
    """Paths that never meet, each a list that is linked both ways. They seek the cells that are `wanted`."""

    def __init__(self, table: Table, trace: Trace, rng: Rng, wanted: bytes) -> None:
        self.table, self.trace, self.rng, self.wanted = table, trace, rng, wanted
        self.use = bytearray(table.size)
        self.following, self.preceding = integers(table.size, -1), integers(table.size, -1)
        self.came_from, self.last_search = integers(table.size, 0), integers(table.size, 0)
        self.length = self.searches = self.searched_cells = 0

    def add(self, cells: list[int]) -> None:
        self.mark(cells, MOVABLE)
        self._link(cells)
        self.length += len(cells)

    def mark(self, cells: list[int], use: int) -> None:
        for cell in cells:
            self.use[cell] = use

    def path_from(self, cell: int) -> list[int]:
        return self._stretch(cell, True, self.length)

    def make_detours(self, nearest: int, farthest: int, most_cells: int) -> None:
        """Try a detour in each place where wanted cells lie that many steps away, up to a length of `most_cells`."""
        steps = self.steps_away()
        targets = [cell for cell in range(self.table.size) if self.wanted[cell] and nearest <= steps[cell] <= farthest]
        self.rng.shuffle(targets)
        earlier_searches = self.searches
        for cell in targets:
            was_just_tried = steps[cell] > 1 and self.last_search[cell] > earlier_searches
            if self.use[cell] == FREE and not was_just_tried and self.length + 1 < most_cells:
                self._detour(cell, steps[cell], most_cells)

    def steps_away(self) -> array[int]:
        """For each cell, the steps from the nearest path that can still move."""
        sources = [cell for cell in range(self.table.size) if self.use[cell] == MOVABLE]
        return distances(self.table, self.table.all_open(), sources)

    def _detour(self, cell: int, distance: int, most_cells: int) -> None:
        """Leave a path where it is nearest, pass through the cell, and rejoin the path a little farther along."""
        way_out = self.cheapest_way(cell, ANY_PATH, ROUGH, self.table.size)
        is_forward = self.rng.randrange(2) == 1
        stretch = self._stretch(way_out[0], is_forward, distance + self.rng.randrange(distance + 2)) if way_out else []
        if len(stretch) < 2:
            return
        _, *bypassed, rejoin = stretch
        self.mark(bypassed, FREE)
        self.mark(way_out, MOVABLE)
        way_back = self.cheapest_way(cell, rejoin, ROUGH, 4 * self.searched_cells + 24)
        detour = way_out + way_back[::-1][1:]
        length = self.length + len(detour) - len(stretch)
        pays = distance >= NEW_GROUND or self._worth(detour) >= self._worth(stretch)
        if way_back and pays and length <= most_cells:
            self.mark(detour, MOVABLE)
            self._link(detour if is_forward else detour[::-1])
            self.length = length
        else:
            self.mark(way_out, FREE)
            self.mark(stretch, MOVABLE)

    def cheapest_way(self, source: int, end: int, roughness: int, patience: int) -> list[int]:
        """Dijkstra's search over free cells with random tolls, to `end` or to ANY_PATH. The way is listed from its end.

        It is empty if the search has looked at `patience` cells in vain.
        """
        self.searches += 1
        if self.searches % SEARCHES_BETWEEN_REPORTS == 0:
            self.trace.progress(self.length, self.table.usable)
        self.searched_cells = 0
        self.last_search[source] = self.searches
        frontier = [source]  # each as cost << 32 | cell
        while frontier and self.searched_cells < patience:
            self.searched_cells += 1
            entry = heappop(frontier)
            cost, cell = entry >> 32, entry & 0x7FFFFFFF
            for side in range(self.table.sides):
                other = self.table.neighbor(cell, side)
                if self.last_search[other] == self.searches:
                    continue
                self.last_search[other], self.came_from[other] = self.searches, cell
                if other == end or (end == ANY_PATH and self.use[other] == MOVABLE):
                    return self._way_back(other, source)
                if self.use[other] == FREE:
                    toll = (1 << self.rng.randrange(roughness)) + (0 if self.wanted[other] else TRESPASS)
                    heappush(frontier, (cost + toll) << 32 | other)
        return []

    def _way_back(self, cell: int, source: int) -> list[int]:
        way = [cell]
        while cell != source:
            cell = self.came_from[cell]
            way.append(cell)
        return way

    def _stretch(self, cell: int, is_forward: bool, steps: int) -> list[int]:
        onward = self.following if is_forward else self.preceding
        cells = [cell]
        while len(cells) <= steps and onward[cell] >= 0:
            cell = onward[cell]
            cells.append(cell)
        return cells

    def _worth(self, cells: list[int]) -> int:
        return sum([WANTED_WORTH if self.wanted[cell] else UNWANTED_WORTH for cell in cells])

    def _link(self, cells: list[int]) -> None:
        for cell, ahead in pairwise(cells):
            self.following[cell], self.preceding[ahead] = ahead, cell
