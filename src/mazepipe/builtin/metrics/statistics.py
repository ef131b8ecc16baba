"""The metrics that `maze.stats` already holds."""

from mazepipe import Maze, Metric


class SolutionSteps(Metric):
    """Moves from the start to the goal."""

    name = "solution_steps"
    needs_solution = True

    def measure(self, maze: Maze) -> int | None:
        return maze.stats.solution_steps


class SolutionTurns(Metric):
    """Changes of direction on the route."""

    name = "solution_turns"
    needs_solution = True

    def measure(self, maze: Maze) -> int | None:
        return maze.stats.solution_turns


class Decisions(Metric):
    """Cells on the route with a choice of ways on."""

    name = "decisions"
    needs_solution = True

    def measure(self, maze: Maze) -> int | None:
        return maze.stats.decisions


class WrongTurns(Metric):
    """Branches that leave the route and go 8 or more cells deep."""

    name = "wrong_turns"
    needs_solution = True

    def measure(self, maze: Maze) -> int | None:
        return maze.stats.wrong_turns


class DeadEnds(Metric):
    """Cells with exactly one passage."""

    name = "dead_ends"

    def measure(self, maze: Maze) -> int:
        return maze.stats.dead_ends


class Junctions(Metric):
    """Cells with three passages or more."""

    name = "junctions"

    def measure(self, maze: Maze) -> int:
        return maze.stats.junctions


class Loops(Metric):
    """Passages beyond those of a perfect maze."""

    name = "loops"

    def measure(self, maze: Maze) -> int:
        return maze.stats.loops


class Difficulty(Metric):
    """The effort of solving, by version 1 of the formula."""

    name = "difficulty"
    needs_solution = True

    def measure(self, maze: Maze) -> int | None:
        return maze.stats.difficulty
