from mazepipe.builtin.solvers.kernel import KernelSolver
from mazepipe.kernels import searching
from mazepipe.kernels.rng import Rng


class AStar(KernelSolver):
    """A*: a shortest route, searching toward the goal first."""

    name = "astar"

    @property
    def shortest(self) -> bool:
        return True

    def run_kernel(self, search: searching.Search, rng: Rng) -> list[int] | None:
        return searching.a_star(search)
