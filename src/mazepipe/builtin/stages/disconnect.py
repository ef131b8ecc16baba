from mazepipe import Context, Maze, Plan, Rejected, Stage


class Disconnect(Stage):
    """Wall off every route from the start to a goal, for test suites that need an unsolvable maze."""

    name = "disconnect"

    def check(self, plan: Plan) -> None:
        plan.require_ends()
        plan.change_walls()

    def run(self, maze: Maze, context: Context) -> Maze:
        assert maze.start is not None
        steps = maze.distances(maze.start)
        nearest = min((steps[goal] for goal in maze.goals if steps[goal] >= 0), default=None)
        if nearest is None:
            return maze
        if nearest == 0:
            raise Rejected("the start was a goal, so no wall could part them")
        # Every route passes from this distance to the next, so walling up those passages parts the ends.
        level = context.rng.randrange(nearest)
        cut = [(cell, other) for cell in maze.grid.cells if steps[cell] == level for other in maze.exits(cell)]
        cut = [(cell, other) for cell, other in cut if steps[other] > level]
        from_goals = maze.rewired(closed=cut).distances(*maze.goals)
        needed = [(cell, other) for cell, other in cut if from_goals[other] >= 0]
        for cell, other in needed:
            context.trace.close(cell, other)
        return maze.rewired(closed=needed)
