from mazepipe import Context, ContextSolver, Maze
from mazepipe.kernels import searching
from mazepipe.model.search import search_of


class AStar(ContextSolver):
    """A*: a shortest route, searching toward the goal first."""

    name = "astar"
    shortest = obeys_rules = True

    def find_route(self, maze: Maze, context: Context) -> list[int] | None:
        if maze.rules:
            return maze.cheapest_walk(context.trace)
        return searching.a_star(search_of(maze, context.trace))
