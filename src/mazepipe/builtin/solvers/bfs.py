from mazepipe import Context, ContextSolver, Maze
from mazepipe.kernels import searching
from mazepipe.model.search import search_of


class BreadthFirst(ContextSolver):
    """Breadth-first search: a shortest route, by flooding the maze from the start."""

    name = "bfs"
    shortest = True

    def find_route(self, maze: Maze, context: Context) -> list[int] | None:
        return searching.breadth_first(search_of(maze, context.trace))
