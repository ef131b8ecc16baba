from mazepipe import Context, ContextSolver, Maze
from mazepipe.kernels import searching
from mazepipe.model.search import search_of


class Tremaux(ContextSolver):
    """Trémaux's method: some route, by marking passages as a walker with chalk would."""

    name = "tremaux"

    def find_route(self, maze: Maze, context: Context) -> list[int] | None:
        return searching.tremaux(search_of(maze, context.trace), context.rng)
