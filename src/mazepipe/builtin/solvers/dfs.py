from mazepipe.builtin.solvers.kernel import KernelSolver
from mazepipe.kernels import searching
from mazepipe.kernels.rng import Rng


class DepthFirst(KernelSolver):
    """Depth-first search: some route, by following each corridor to its end."""

    name = "dfs"

    def run_kernel(self, search: searching.Search, rng: Rng) -> list[int] | None:
        return searching.depth_first(search)
