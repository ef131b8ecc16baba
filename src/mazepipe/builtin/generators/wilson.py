from mazepipe.builtin.generators.kernel import GraphGenerator
from mazepipe.kernels import carving
from mazepipe.kernels.carver import Carver
from mazepipe.kernels.rng import Rng
from mazepipe.model.grid import Grid


class Wilson(GraphGenerator):
    """Every possible maze is equally likely, so there is no bias to exploit."""

    name = "wilson"

    def run_kernel(self, grid: Grid, maze: Carver, rng: Rng) -> None:
        carving.wilson(maze, rng)
