"""A maze as the search kernels take it."""

from collections.abc import Sequence

from mazepipe.errors import InputError
from mazepipe.kernels.searching import Search
from mazepipe.kernels.trace import Trace
from mazepipe.model.layers import NO_LAYERS
from mazepipe.model.maze import Maze


def search_of(maze: Maze, trace: Trace) -> Search:
    if maze.start is None:
        raise InputError("the maze has no start and goal")
    return Search(maze.grid.table, maze.open_sides, maze.start, maze.goals, trace)


def shortest_route(maze: Maze, trace: Trace) -> Sequence[int] | None:
    """What `Maze.cheapest_walk` gives. In a perfect maze it takes no search, and no Python object for each cell."""
    is_simple = len(maze.goals) == 1 and not trace.recording and (maze.layers is NO_LAYERS or not maze.rules)
    if is_simple and maze.start is not None:
        route = maze._connections.take_route(maze.start, maze.goals[0])
        if route is not None:
            return route
    return maze.cheapest_walk(trace)
