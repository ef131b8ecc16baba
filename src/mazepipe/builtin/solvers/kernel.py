"""The base of the solvers that search in a kernel."""

from abc import abstractmethod

from mazepipe.errors import InputError
from mazepipe.extension.kinds import Solver
from mazepipe.kernels.rng import Rng
from mazepipe.kernels.searching import Search
from mazepipe.kernels.trace import Trace
from mazepipe.model.maze import Maze


class KernelSolver(Solver):
    def solve(self, maze: Maze, rng: Rng) -> list[int] | None:
        return self.solve_traced(maze, rng, Trace())

    def solve_traced(self, maze: Maze, rng: Rng, trace: Trace) -> list[int] | None:
        if maze.start is None:
            raise InputError("the maze has no start and goal")
        return self.run_kernel(Search(maze.grid.table, maze.open_sides, maze.start, maze.goals, trace), rng)

    @abstractmethod
    def run_kernel(self, search: Search, rng: Rng) -> list[int] | None: ...
