"""Branches off a route that is already carved: the wrong turns, and those that fill what is left.

A carved cell's state is 1 more than the number of cells that a branch may still go on from it.
"""

from __future__ import annotations

from array import array
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from mazepipe.kernels.carver import Carver
from mazepipe.kernels.carving import UNVISITED
from mazepipe.kernels.measuring import WRONG_TURN_DEPTH, parts
from mazepipe.kernels.rng import Rng
from mazepipe.kernels.searching import distances

UNLIMITED = 254
LARGE_POCKET = 16
LONGEST_WALK = 12
LURE = 0.6
"""The chance that a step of a wrong turn goes toward its aim, and not at random."""


class Fork(NamedTuple):
    """A place where a wrong turn could leave the route."""

    cell: int
    first: int
    place: int
    pocket: int
    aim: array[int]
    """Each cell's distance from the end that the wrong turn would head for."""


def carve_path(maze: Carver, cells: list[int], depth: int) -> None:
    """Carve along the cells, and allow branches of that depth from those that are new."""
    maze.state[cells[0]] = maze.state[cells[0]] or depth + 1
    for cell, ahead in pairwise(cells):
        maze.open(cell, maze.table.side_toward(cell, ahead))
        maze.state[ahead] = depth + 1


def plant_wrong_turns(maze: Carver, rng: Rng, route: list[int], count: int) -> list[int]:
    """Carve the first cells of that many wrong turns, or of as many as fit, and return those cells.

    The large pockets between the route's bends are served first, since a pocket with no wrong turn could only be
    filled with a comb of short branches. Each pass cuts the route into stretches that may have only their share, and
    the stretches get longer from pass to pass.
    """
    pocket_of = _pockets(maze)
    sizes = Counter(pocket_of)
    forks = _forks(maze, rng, route, pocket_of)
    in_large_pockets = [fork for fork in forks if sizes[fork.pocket] >= LARGE_POCKET]
    in_large_pockets.sort(key=lambda fork: -sizes[fork.pocket])
    planted: list[int] = []
    places: list[int] = []
    served_pockets = set()
    for is_for_pockets, stretches in ((True, count), (True, 1), (False, count), (False, 8), (False, 4), (False, 1)):
        served = Counter([place * stretches // len(route) for place in places])
        for fork in in_large_pockets if is_for_pockets else forks:
            if len(places) == count:
                return planted
            stretch = fork.place * stretches // len(route)
            is_full = served[stretch] >= max(count // stretches, 1) or (
                is_for_pockets and fork.pocket in served_pockets
            )
            if not is_full and not maze.state[fork.first] and (path := _false_path(maze, rng, fork)):
                carve_path(maze, [fork.cell, *path], UNLIMITED)
                planted += path
                places.append(fork.place)
                served_pockets.add(fork.pocket)
                served[stretch] += 1
    return planted


def _pockets(maze: Carver) -> array[int]:
    """For each free cell, the first of those that it can reach without crossing the route."""
    table = maze.table
    return parts(
        table, bytes([0 if maze.state[cell] else maze.sides_to(cell, UNVISITED) for cell in range(table.size)])
    )


def _forks(maze: Carver, rng: Rng, route: list[int], pocket_of: array[int]) -> list[Fork]:
    """All of them in random order, except that those whose first step goes toward their aim come first."""
    table = maze.table
    to_start = distances(table, table.all_open(), route[:1])
    to_goal = distances(table, table.all_open(), [route[len(route) - 1]])
    forks = []
    for place, cell in enumerate(route[: len(route) - 1]):
        # Close to the goal, a wrong turn heads for the start, to mislead those who solve from the finish.
        aim = to_goal if 3 * to_goal[cell] > to_start[cell] else to_start
        for first in _free_neighbors(maze, cell):
            forks.append(Fork(cell, first, place, pocket_of[first], aim))
    rng.shuffle(forks)
    return sorted(forks, key=lambda fork: fork.aim[fork.first] - fork.aim[fork.cell])


def _false_path(maze: Carver, rng: Rng, fork: Fork) -> list[int]:
    """Enough free cells in a row for a wrong turn, or none."""
    path, seen = [fork.first], {fork.first}
    while 0 < len(path) < WRONG_TURN_DEPTH:
        if ways := [way for way in _free_neighbors(maze, path[len(path) - 1]) if way not in seen]:
            rng.shuffle(ways)
            way = min(ways, key=fork.aim.__getitem__) if rng.random() < LURE else ways[0]
            path.append(way)
            seen.add(way)
        else:
            path.pop()
    return path


def _free_neighbors(maze: Carver, cell: int) -> list[int]:
    free = maze.sides_to(cell, UNVISITED)
    return [maze.table.neighbor(cell, side) for side in range(maze.table.sides) if free >> side & 1]


def allow_depth(maze: Carver, route: list[int], depth: int) -> list[int]:
    """Let the branches that are no wrong turns go that deep. Return their cells and those of the route."""
    steps = distances(maze.table, bytes(maze.open_sides), route)
    cells = [cell for cell in range(maze.table.size) if 0 < maze.state[cell] <= UNLIMITED]
    for cell in cells:
        maze.state[cell] = 1 + (depth if depth == UNLIMITED else depth - steps[cell])
    return cells


def branch_out(maze: Carver, rng: Rng, active: list[int]) -> None:
    """Take a short random walk from a random active cell, and make its cells active too, until none can go on."""
    while active:
        place = rng.randrange(len(active))
        cell = active[place]
        if not _ways_on(maze, cell):
            active[place] = active[len(active) - 1]
            active.pop()
            continue
        for _ in range(1 + rng.randrange(LONGEST_WALK)):
            state, sides = maze.state[cell], _ways_on(maze, cell)
            if not sides:
                break
            cell = maze.open(cell, rng._side(sides))
            maze.state[cell] = state if state > UNLIMITED else state - 1
            active.append(cell)


def _ways_on(maze: Carver, cell: int) -> int:
    return maze.sides_to(cell, UNVISITED) if maze.state[cell] > 1 else 0
