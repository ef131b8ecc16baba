from mazepipe.builtin.generators.kernel import GraphGenerator
from mazepipe.kernels import carving
from mazepipe.kernels.carver import Carver
from mazepipe.kernels.rng import Rng
from mazepipe.model.grid import Grid


class Prim(GraphGenerator):
    """Many short dead ends that radiate from one point, and a direct solution."""

    name = "prim"

    def run_kernel(self, grid: Grid, maze: Carver, rng: Rng) -> None:
        carving.prim(maze, rng)
