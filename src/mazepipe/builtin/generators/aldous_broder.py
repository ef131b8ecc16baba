from mazepipe.builtin.generators.kernel import GraphGenerator
from mazepipe.kernels import carving
from mazepipe.kernels.carver import Carver
from mazepipe.kernels.rng import Rng
from mazepipe.model.grid import Grid


class AldousBroder(GraphGenerator):
    """The same unbiased mazes as wilson, by one slow random walk."""

    name = "aldous_broder"

    def run_kernel(self, grid: Grid, maze: Carver, rng: Rng) -> None:
        carving.aldous_broder(maze, rng)
