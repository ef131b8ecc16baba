from mazepipe import Context, ContextSolver, Maze


class Dijkstra(ContextSolver):
    """Dijkstra's search: the cheapest walk that the maze's keys, doors, one-way passages and costs allow."""

    name = "dijkstra"
    shortest = obeys_rules = True

    def find_route(self, maze: Maze, context: Context) -> list[int] | None:
        return maze.cheapest_walk(context.trace)
