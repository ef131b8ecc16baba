"""Solvers. Each returns the cells from the start to a goal, or None if it found no way."""

from __future__ import annotations

from array import array
from collections.abc import Sequence

from mazepipe.kernels import in_bounds
from mazepipe.kernels.rng import Rng
from mazepipe.kernels.sides import LOWEST_SIDE
from mazepipe.kernels.table import Table, integers
from mazepipe.kernels.trace import Trace, expect_trace

UNSEEN = 255
ORIGIN = 8


class Search:
    """A maze to solve, and for each cell that has been reached the side that leads back toward the start."""

    def __init__(self, table: Table, open_sides: bytes, start: int, goals: Sequence[int], trace: Trace) -> None:
        if len(open_sides) != table.size:
            raise ValueError("open_sides needs one byte for each cell")
        self.table = table
        self.open_sides = open_sides
        self.start = start
        self.goals = goals
        self.trace = expect_trace(trace)
        self.first_goal, self.last_goal = min(goals), max(goals)
        goal_marks = bytearray(self.last_goal - self.first_goal + 1)
        for goal in goals:
            goal_marks[goal - self.first_goal] = 1
        self.goal_marks = goal_marks
        self.way_back = bytearray([UNSEEN]) * table.size
        self.way_back[self.start] = ORIGIN

    @in_bounds
    def is_goal(self, cell: int) -> bool:
        return self.first_goal <= cell <= self.last_goal and self.goal_marks[cell - self.first_goal] == 1

    @in_bounds
    def exits(self, cell: int) -> int:
        return self.open_sides[cell] & self.table.linked(cell)

    @in_bounds
    def reach(self, cell: int, side: int) -> int:
        """Step through a side. Return the cell beyond if it is new, or else -1."""
        slot = self.table.pattern(cell) * 8 + side
        other = cell + self.table.offsets[slot]
        if self.way_back[other] != UNSEEN:
            return -1
        self.way_back[other] = self.table.backs[slot]
        return other

    def has_route(self) -> bool:
        return distances(self.table, self.open_sides, self.goals)[self.start] >= 0

    @in_bounds
    def route_to(self, cell: int) -> list[int]:
        route = [cell]
        while cell != self.start:
            cell = self.table.neighbor(cell, self.way_back[cell])
            route.append(cell)
        route.reverse()
        return route


@in_bounds
def breadth_first(search: Search) -> list[int] | None:
    """Visit cells in the order of their distance from the start."""
    queue = integers(search.table.size, search.start)
    head, tail = 0, 1
    while head < tail:
        cell = queue[head]
        head += 1
        if search.trace.recording:
            search.trace.mark(cell)
        if search.is_goal(cell):
            return search.route_to(cell)
        exits = search.exits(cell) & ~(1 << search.way_back[cell])
        while exits:
            other = search.reach(cell, LOWEST_SIDE[exits])
            exits &= exits - 1
            if other >= 0:
                queue[tail] = other
                tail += 1
    return None


def depth_first(search: Search) -> list[int] | None:
    """Take the first passage to a new cell; where there is none, back up."""
    cell = search.start
    search.trace.mark(cell)
    while not search.is_goal(cell):
        exits = search.exits(cell)
        other = -1
        while exits and other < 0:
            other = search.reach(cell, LOWEST_SIDE[exits])
            exits &= exits - 1
        if other >= 0:
            cell = other
            search.trace.mark(cell)
        elif cell == search.start:
            return None
        else:
            search.trace.fill(cell)
            cell = search.table.neighbor(cell, search.way_back[cell])
    return search.route_to(cell)


def a_star(search: Search) -> list[int] | None:
    """Expand the cell with the least steps so far plus steps to come.

    The estimate is the distance with every wall removed, which never overestimates on any grid or tunnel.
    """
    table = search.table
    estimate = distances(table, table.all_open(), search.goals)
    if estimate[search.start] < 0:
        return None
    steps = integers(table.size, table.size)
    steps[search.start] = 0
    # A move raises the total by 0, 1 or 2, so three stacks in rotation make the priority queue.
    frontier: list[list[int]] = [[], [], []]
    total = estimate[search.start]
    frontier[total % 3].append(search.start)
    while frontier[0] or frontier[1] or frontier[2]:
        if not frontier[total % 3]:
            total += 1
            continue
        cell = frontier[total % 3].pop()
        if steps[cell] + estimate[cell] != total:
            continue  # a shorter way to this cell was found since
        search.trace.mark(cell)
        if search.is_goal(cell):
            return search.route_to(cell)
        exits = search.exits(cell)
        for side in range(table.sides):
            other = table.neighbor(cell, side)
            if exits >> side & 1 and steps[cell] + 1 < steps[other]:
                steps[other] = steps[cell] + 1
                search.way_back[other] = table.back(cell, side)
                frontier[(steps[other] + estimate[other]) % 3].append(other)
    return None


def dead_end_fill(search: Search) -> list[int] | None:
    """Fill each dead end up to its junction; of the routes that are left, take the shortest."""
    table = search.table
    unfilled = bytearray(search.open_sides)
    for first in range(table.size):
        cell = first
        while cell != search.start and not search.is_goal(cell):
            exits = unfilled[cell] & table.linked(cell)
            if not exits or exits & (exits - 1):
                break
            search.trace.fill(cell)
            side = LOWEST_SIDE[exits]
            other = table.neighbor(cell, side)
            unfilled[cell] = 0
            unfilled[other] &= ~(1 << table.back(cell, side))
            cell = other
    search.open_sides = unfilled  # type: ignore[assignment]
    return breadth_first(search)


def wall_follower(search: Search, turn: int) -> list[int] | None:
    """Keep one hand on the wall: always take the next exit around, clockwise if `turn` is 1."""
    table = search.table
    if search.is_goal(search.start):
        return [search.start]
    if not search.exits(search.start):
        return None
    # The hand starts on the border if it can, and else on any wall.
    walls = table.outer(search.start) or table.linked(search.start) & ~search.exits(search.start)
    cell = search.start
    side = first_side = _next_exit(search, cell, LOWEST_SIDE[walls], turn)
    while True:
        search.trace.mark(cell)
        search.reach(cell, side)  # only a first visit counts, which leaves the detours out
        cell, side = table.neighbor(cell, side), table.back(cell, side)
        if search.is_goal(cell):
            return search.route_to(cell)
        side = _next_exit(search, cell, side, turn)
        if cell == search.start and side == first_side:
            return None


def _next_exit(search: Search, cell: int, side: int, turn: int) -> int:
    exits = search.exits(cell)
    side = (side + turn) & 7
    while not exits >> side & 1:
        side = (side + turn) & 7
    return side


def tremaux(search: Search, rng: Rng) -> list[int] | None:
    """Mark each passage as it is walked. Turn back on meeting old marks; never walk a passage a third time."""
    table = search.table
    marked = bytearray(table.size)
    cell = search.start
    search.trace.mark(cell)
    while not search.is_goal(cell):
        unmarked = search.exits(cell) & ~marked[cell]
        if unmarked:
            side = rng._side(unmarked)
            marked[cell] |= 1 << side
            marked[table.neighbor(cell, side)] |= 1 << table.back(cell, side)
            other = search.reach(cell, side)
            if other >= 0:
                cell = other
                search.trace.mark(cell)
        elif cell == search.start:
            return None
        else:
            search.trace.fill(cell)
            cell = table.neighbor(cell, search.way_back[cell])
    return search.route_to(cell)


def distances(table: Table, open_sides: bytes, sources: Sequence[int]) -> array[int]:
    """Each cell's steps from the nearest source, or -1 where there is no way."""
    result = integers(table.size, -1)
    distance = result
    queue = integers(table.size, 0)
    head, tail = 0, 0
    for cell in sources:
        if distance[cell] < 0:
            distance[cell] = 0
            queue[tail] = cell
            tail += 1
    while head < tail:
        cell = queue[head]
        head += 1
        exits = open_sides[cell] & table.linked(cell)
        while exits:
            other = table.neighbor(cell, LOWEST_SIDE[exits])
            exits &= exits - 1
            if distance[other] < 0:
                distance[other] = distance[cell] + 1
                queue[tail] = other
                tail += 1
    return result
