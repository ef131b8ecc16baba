from mazepipe.builtin.generators.kernel import GraphGenerator
from mazepipe.kernels import carving
from mazepipe.kernels.carver import Carver
from mazepipe.kernels.rng import Rng
from mazepipe.model.grid import Grid


class Kruskal(GraphGenerator):
    """An even scatter of short dead ends, with no grain."""

    name = "kruskal"

    def run_kernel(self, grid: Grid, maze: Carver, rng: Rng) -> None:
        carving.kruskal(maze, rng)
