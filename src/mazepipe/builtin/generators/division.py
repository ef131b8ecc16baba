from pydantic import Field

from mazepipe.builtin.generators.kernel import KernelGenerator
from mazepipe.kernels import rows
from mazepipe.kernels.carver import Carver
from mazepipe.kernels.rng import Rng
from mazepipe.model.grid import Grid
from mazepipe.options import Share


class Division(KernelGenerator):
    """Long straight walls with one door each, like a floor plan."""

    name = "division"
    horizontal: Share = Field(0.5, description="Above 0.5, more of the long walls run from west to east.")
    room_size: int = Field(1, ge=1, le=1_000_000, description="Leave rooms of up to this many cells a side.")

    @property
    def perfect(self) -> bool:
        return self.room_size == 1

    def run_kernel(self, grid: Grid, maze: Carver, rng: Rng) -> None:
        rows.division(maze, rng, grid.width, self.horizontal, self.room_size)
