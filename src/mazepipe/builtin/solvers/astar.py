from mazepipe import Context, ContextSolver, Maze
from mazepipe.kernels import searching
from mazepipe.model.search import search_of


class AStar(ContextSolver):
    """A*: a shortest route, searching toward the goal first."""

    name = "astar"
    shortest = True

    def find_route(self, maze: Maze, context: Context) -> list[int] | None:
        return searching.a_star(search_of(maze, context.trace))
