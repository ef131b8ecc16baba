"""The base classes of solvers."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar

from mazepipe.extension.by_name import default_registry
from mazepipe.extension.context import Context, Plan
from mazepipe.extension.plugin import Claim, Plugin
from mazepipe.kernels.rng import Rng
from mazepipe.kernels.trace import Trace
from mazepipe.model.maze import Maze


class Solver(Plugin):
    """An algorithm that finds a route."""

    category = "solver"
    shortest: ClassVar[Any] = Claim(False)
    """Whether its route is always a shortest one. `mazepipe.testing` checks the claim."""

    @abstractmethod
    def solve(self, maze: Maze, rng: Rng) -> Sequence[int] | None:
        """The cells from the start to a goal, both included, or None if there is no route.

        A solver that cannot find a route which may exist raises `UnmetError` with the reason.
        """

    def solve_traced(self, maze: Maze, rng: Rng, trace: Trace) -> Sequence[int] | None:
        """Override this to show the search in an animation. It must find the same route."""
        return self.solve(maze, rng)


class ContextSolver(Solver):
    """A solver that is given the whole context: its `rng` and `trace`, and also `data`, `note` and `registry`."""

    obeys_rules: ClassVar[bool] = False
    """Whether its routes keep to `maze.rules`. Any other solver is refused for a maze that has some."""

    def check(self, plan: Plan) -> None:
        """Before anything runs: raise `InputError` for a maze that it cannot solve."""

    @abstractmethod
    def find_route(self, maze: Maze, context: Context) -> Sequence[int] | None:
        """The same as `Solver.solve`."""

    def solve(self, maze: Maze, rng: Rng) -> Sequence[int] | None:
        return self.solve_traced(maze, rng, Trace())

    def solve_traced(self, maze: Maze, rng: Rng, trace: Trace) -> Sequence[int] | None:
        route = self.find_route(maze, Context.around(rng, default_registry(), trace))
        return None if route is None else list(route)
