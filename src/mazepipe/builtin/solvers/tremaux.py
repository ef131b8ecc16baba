from mazepipe.builtin.solvers.kernel import KernelSolver
from mazepipe.kernels import searching
from mazepipe.kernels.rng import Rng


class Tremaux(KernelSolver):
    """Trémaux's method: some route, by marking passages as a walker with chalk would."""

    name = "tremaux"

    def run_kernel(self, search: searching.Search, rng: Rng) -> list[int] | None:
        return searching.tremaux(search, rng)
