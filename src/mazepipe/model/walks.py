"""The cheapest walk that the rules allow.

A search over every (cell, keys held) would cross the maze once for each set of keys. But the keys matter only at a few
stops: the ends, the keys and the two sides of each door. So the legs between neighboring stops are found once, and the
search runs over (stop, keys held).
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from mazepipe.kernels.trace import Trace
from mazepipe.model.rules import Rules

STEPS_TO_A_COST = 1 << 40
"""An effort is the cost times this, plus the steps. Of two equally cheap walks, the shorter then wins."""


class _Leg(NamedTuple):
    effort: int
    cells: list[int]
    """Those that it enters, of which the last is a stop."""
    key: str | None = None


def cheapest_walk(
    exits: Callable[[int], Sequence[int]], rules: Rules, start: int, goals: Collection[int], trace: Trace
) -> list[int] | None:
    """The cells from the start to a goal, or None. The walk may pass a cell twice, to fetch a key."""
    finder = _LegFinder(exits, rules, {start, *goals, *rules.keys, *(cell for move in rules.locks for cell in move)})
    legs_from = cache(lambda stop: [*finder.through_doors(stop), *finder.in_the_open(stop, trace)])
    goals, settled, order = set(goals), set(), count(1)
    waiting: list[tuple[int, int, frozenset[str], tuple[_Leg, ...]]] = [(0, 0, frozenset(), (_Leg(0, [start]),))]
    while waiting:
        effort, _, held, legs = heappop(waiting)
        stop = legs[-1].cells[-1]
        if stop in goals:
            return [cell for leg in legs for cell in leg.cells]
        if (stop, held := rules.after(stop, held)) not in settled:
            settled.add((stop, held))
            for leg in legs_from(stop):
                if leg.key is None or leg.key in held:
                    heappush(waiting, (effort + leg.effort, next(order), held, (*legs, leg)))
    return None


class _LegFinder:
    def __init__(self, exits: Callable[[int], Sequence[int]], rules: Rules, stops: set[int]) -> None:
        self.exits, self.rules, self.stops = exits, rules, stops
        self.open_moves = cache(self._open_moves)

    def _effort(self, cell: int) -> int:
        return self.rules.costs.get(cell, 1) * STEPS_TO_A_COST + 1

    def _open_moves(self, cell: int) -> list[tuple[int, int]]:
        return [(other, self._effort(other)) for other in self.exits(cell) if self.rules.allows(cell, other, ())]

    def through_doors(self, stop: int) -> Iterator[_Leg]:
        for other in self.exits(stop):
            if (stop, other) in self.rules.locks and (stop, other) not in self.rules.barred:
                yield _Leg(self._effort(other), [other], self.rules.locks[stop, other])

    def in_the_open(self, source: int, trace: Trace) -> Iterator[_Leg]:
        """Dijkstra's search, as far as the next stops. A cell costs the same from every side, so it is queued once."""
        came_from, waiting = {source: source}, [(0, source)]
        while waiting:
            effort, cell = heappop(waiting)
            trace.mark(cell)
            if cell in self.stops and cell != source:
                cells = [cell]
                while (cell := came_from[cell]) != source:
                    cells.append(cell)
                yield _Leg(effort, cells[::-1])
                continue
            for other, more in self.open_moves(cell):
                if other not in came_from:
                    came_from[other] = cell
                    heappush(waiting, (effort + more, other))
