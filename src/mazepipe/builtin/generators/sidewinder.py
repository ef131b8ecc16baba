from pydantic import Field

from mazepipe.builtin.generators.kernel import KernelGenerator
from mazepipe.kernels import rows
from mazepipe.kernels.carver import Carver
from mazepipe.kernels.rng import Rng
from mazepipe.model.grid import Grid
from mazepipe.options import Share


class Sidewinder(KernelGenerator):
    """One corridor along the top, and no dead end on the way up to it."""

    name = "sidewinder"
    horizontal: Share = Field(0.5, description="The chance that a run goes on to the east.")

    def run_kernel(self, grid: Grid, maze: Carver, rng: Rng) -> None:
        rows.sidewinder(maze, rng, grid.width, self.horizontal)
