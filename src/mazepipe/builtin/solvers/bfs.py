from mazepipe import Context, ContextSolver, Maze
from mazepipe.kernels import searching
from mazepipe.model.search import search_of


class BreadthFirst(ContextSolver):
    """Breadth-first search: a shortest route, by flooding the maze from the start."""

    name = "bfs"
    shortest = obeys_rules = True

    def find_route(self, maze: Maze, context: Context) -> list[int] | None:
        if maze.layers and maze.rules:
            return maze.cheapest_walk(context.trace)
        return searching.breadth_first(search_of(maze, context.trace))
