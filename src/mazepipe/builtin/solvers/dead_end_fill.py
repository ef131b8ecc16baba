from mazepipe import Context, ContextSolver, Maze
from mazepipe.kernels import searching
from mazepipe.model.search import search_of


class DeadEndFill(ContextSolver):
    """Fills in the dead ends, and takes the shortest route that is left."""

    name = "dead_end_fill"
    shortest = True

    def find_route(self, maze: Maze, context: Context) -> list[int] | None:
        return searching.dead_end_fill(search_of(maze, context.trace))
