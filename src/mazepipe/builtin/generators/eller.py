from pydantic import Field

from mazepipe.builtin.generators.kernel import KernelGenerator
from mazepipe.kernels import rows
from mazepipe.kernels.carver import Carver
from mazepipe.kernels.rng import Rng
from mazepipe.model.grid import Grid
from mazepipe.options import Share


class Eller(KernelGenerator):
    """An even texture, made one row at a time."""

    name = "eller"
    horizontal: Share = Field(0.5, description="Above 0.5, more corridors run from west to east.")

    def run_kernel(self, grid: Grid, maze: Carver, rng: Rng) -> None:
        rows.eller(maze, rng, grid.width, self.horizontal)
