from mazepipe.builtin.solvers.kernel import KernelSolver
from mazepipe.kernels import searching
from mazepipe.kernels.rng import Rng


class DeadEndFill(KernelSolver):
    """Fills in the dead ends, and takes the shortest route that is left."""

    name = "dead_end_fill"

    @property
    def shortest(self) -> bool:
        return True

    def run_kernel(self, search: searching.Search, rng: Rng) -> list[int] | None:
        return searching.dead_end_fill(search)
