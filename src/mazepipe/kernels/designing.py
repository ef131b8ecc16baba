"""The generators that lay the route first, and then make a maze around it."""

from __future__ import annotations

from mazepipe.kernels.branching import UNLIMITED, allow_depth, branch_out, carve_path, plant_wrong_turns
from mazepipe.kernels.carver import Carver
from mazepipe.kernels.detours import FIXED, FLAT, FREE, ROUGH, Paths
from mazepipe.kernels.measuring import WRONG_TURN_DEPTH
from mazepipe.kernels.rng import Rng

CELLS_IN_ALL_SKETCHES, MOST_SKETCHES = 6_000, 6
SPUR_DEPTH = 3
ROUTE_CELLS_TO_A_SPUR = 6
ROUTE_CELLS_TO_A_DECOY = 3
DECOY_STEPS = 20
FILLING_ROUNDS = 14


def designed(maze: Carver, rng: Rng, start: int, goal: int, route_cells: int, wrong_turns: int) -> None:
    """Lay a route of that length through all parts, plant the wrong turns along it, and let them fill the rest."""
    paths = _most_even_sketch(maze, rng, start, goal, route_cells)
    _fill(paths, route_cells)  # the last sixth makes it wind as much as the false paths will
    route = paths.path_from(start)
    carve_path(maze, route, SPUR_DEPTH)
    spurs = [cell for cell in route if not rng.randrange(ROUTE_CELLS_TO_A_SPUR)]
    branch_out(maze, rng, plant_wrong_turns(maze, rng, route, wrong_turns) + spurs)
    for depth in (SPUR_DEPTH, WRONG_TURN_DEPTH - 1, UNLIMITED):  # what they cannot reach stays shallow, if it can
        branch_out(maze, rng, allow_depth(maze, route, depth))


def hidden_picture(maze: Carver, rng: Rng, start: int, goal: int, picture: bytes) -> list[int]:
    """Lay a route that fills the picture. Then fill the rest with decoys in the same way, so that both look alike.

    Return the route.
    """
    table = maze.table
    paths = _join_ends(maze, rng, start, goal, picture, table.size)
    _spread(paths, table.size)
    _fill(paths, table.size)
    route = paths.path_from(start)
    carve_path(maze, route, UNLIMITED)

    decoys = Paths(table, maze.trace, rng, bytes([1]) * table.size)
    decoys.mark(route, FIXED)
    doors = []  # there are many, or the picture's outline would show as one long wall
    for cell in route:
        if not rng.randrange(ROUTE_CELLS_TO_A_DECOY) and (walk := _random_walk(decoys, rng, cell)):
            doors.append((cell, walk[0]))
    _spread(decoys, table.size)
    _fill(decoys, table.size)
    for cell, first in doors:
        carve_path(maze, [cell, *decoys.path_from(first)], UNLIMITED)
    branch_out(maze, rng, [cell for cell in range(table.size) if maze.state[cell]])
    return route


def _most_even_sketch(maze: Carver, rng: Rng, start: int, goal: int, route_cells: int) -> Paths:
    """Five sixths of a route. On a small grid, one unlucky detour can leave a part out, so several are tried."""
    sketches = []
    for _ in range(min(max(CELLS_IN_ALL_SKETCHES // maze.table.usable, 1), MOST_SKETCHES)):
        paths = _join_ends(maze, rng, start, goal, bytes([1]) * maze.table.size, route_cells)
        _spread(paths, route_cells - route_cells // 6)
        sketches.append(paths)
    return min(sketches, key=_remoteness)


def _remoteness(paths: Paths) -> int:
    return sum([steps * steps for steps in paths.steps_away()])


def _join_ends(maze: Carver, rng: Rng, start: int, goal: int, wanted: bytes, most_cells: int) -> Paths:
    paths = Paths(maze.table, maze.trace, rng, wanted)
    way = paths.cheapest_way(goal, start, ROUGH, maze.table.size)
    if len(way) > most_cells:
        way = paths.cheapest_way(goal, start, FLAT, maze.table.size)
    paths.add(way or [start])  # there is no way to search for when the start is the goal
    return paths


def _spread(paths: Paths, most_cells: int) -> None:
    """Make detours to far cells first and then to ever nearer ones, so that the paths are even at any length."""
    reach = max(paths.steps_away()) * 4 // 5
    while reach > 1 and paths.length + reach < most_cells:
        paths.make_detours(reach, paths.table.size, most_cells)
        reach = reach * 19 // 20


def _fill(paths: Paths, most_cells: int) -> None:
    """Make small detours. Those that gain nothing move the gaps about, until two meet and can be filled."""
    for attempt in range(FILLING_ROUNDS):
        if paths.length + 1 < most_cells:
            farthest = paths.table.size if attempt % 2 else 2  # every other round retries what is still out of reach
            paths.make_detours(1, farthest, most_cells)


def _random_walk(paths: Paths, rng: Rng, cell: int) -> list[int]:
    """Add a path that begins beside the cell, and return it. It is empty if there is no room."""
    table, walk = paths.table, []
    for _ in range(DECOY_STEPS):
        ways = [table.neighbor(cell, side) for side in range(table.sides)]
        if not (ways := [way for way in ways if paths.use[way] == FREE]):
            break
        cell = rng.choice(ways)
        paths.mark([cell], FIXED)
        walk.append(cell)
    paths.add(walk)
    return walk
