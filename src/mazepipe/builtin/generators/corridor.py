from mazepipe.builtin.generators.kernel import KernelGenerator
from mazepipe.kernels import rows
from mazepipe.kernels.carver import Carver
from mazepipe.kernels.rng import Rng
from mazepipe.model.grid import Grid


class Corridor(KernelGenerator):
    """A single corridor that winds through every row, for test suites."""

    name = "corridor"

    def run_kernel(self, grid: Grid, maze: Carver, rng: Rng) -> None:
        rows.corridor(maze, grid.width)
