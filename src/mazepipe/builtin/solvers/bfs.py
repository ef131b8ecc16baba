from mazepipe.builtin.solvers.kernel import KernelSolver
from mazepipe.kernels import searching
from mazepipe.kernels.rng import Rng


class BreadthFirst(KernelSolver):
    """Breadth-first search: a shortest route, by flooding the maze from the start."""

    name = "bfs"

    @property
    def shortest(self) -> bool:
        return True

    def run_kernel(self, search: searching.Search, rng: Rng) -> list[int] | None:
        return searching.breadth_first(search)
