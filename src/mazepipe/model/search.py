"""A maze as the search kernels take it."""

from mazepipe.errors import InputError
from mazepipe.kernels.searching import Search
from mazepipe.kernels.trace import Trace
from mazepipe.model.maze import Maze


def search_of(maze: Maze, trace: Trace) -> Search:
    if maze.start is None:
        raise InputError("the maze has no start and goal")
    return Search(maze.grid.table, maze.open_sides, maze.start, maze.goals, trace)
