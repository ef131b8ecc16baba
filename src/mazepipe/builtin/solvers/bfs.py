from collections.abc import Sequence

from mazepipe import Context, ContextSolver, Maze
from mazepipe.kernels import searching, trees
from mazepipe.model.route import Route
from mazepipe.model.search import search_of


class BreadthFirst(ContextSolver):
    """Breadth-first search: a shortest route, by flooding the maze from the start."""

    name = "bfs"
    shortest = obeys_rules = True

    def find_route(self, maze: Maze, context: Context) -> Sequence[int] | None:
        if maze.layers and maze.rules:
            return maze.cheapest_walk(context.trace)
        if maze.start is not None and len(maze.goals) == 1 and not context.trace.recording and maze.tree:
            return Route(trees.only_route(maze.grid.table, maze.tree, maze.start, maze.goals[0]))  # it would find this
        return searching.breadth_first(search_of(maze, context.trace))
