from collections.abc import Sequence

from mazepipe import Context, ContextSolver, Maze


class BreadthFirst(ContextSolver):
    """Breadth-first search: a shortest route, by flooding the maze from the start."""

    name = "bfs"
    shortest = obeys_rules = True

    def find_route(self, maze: Maze, context: Context) -> Sequence[int] | None:
        return maze.cheapest_walk(context.trace)
