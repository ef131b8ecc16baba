from collections.abc import Sequence

from mazepipe import Context, ContextSolver, Maze
from mazepipe.model.search import shortest_route


class BreadthFirst(ContextSolver):
    """Breadth-first search: a shortest route, by flooding the maze from the start."""

    name = "bfs"
    shortest = obeys_rules = True

    def find_route(self, maze: Maze, context: Context) -> Sequence[int] | None:
        return shortest_route(maze, context.trace)
