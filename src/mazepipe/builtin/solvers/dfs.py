from mazepipe import Context, ContextSolver, Maze
from mazepipe.kernels import searching
from mazepipe.model.search import search_of


class DepthFirst(ContextSolver):
    """Depth-first search: some route, by following each corridor to its end."""

    name = "dfs"

    def find_route(self, maze: Maze, context: Context) -> list[int] | None:
        return searching.depth_first(search_of(maze, context.trace))
