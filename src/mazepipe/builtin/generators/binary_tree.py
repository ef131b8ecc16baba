from typing import Literal

from pydantic import Field

from mazepipe.builtin.generators.kernel import KernelGenerator
from mazepipe.kernels import rows
from mazepipe.kernels.carver import Carver
from mazepipe.kernels.rng import Rng
from mazepipe.model.grid import EAST, NORTH, SOUTH, WEST, Grid
from mazepipe.options import Share


class BinaryTree(KernelGenerator):
    """A strong diagonal grain toward one corner: the easiest to solve."""

    name = "binary_tree"
    corner: Literal["northeast", "northwest", "southeast", "southwest"] = Field(
        "northeast", description="The corner that every corridor leads toward."
    )
    horizontal: Share = Field(0.5, description="The chance that a cell opens sideways.")

    def run_kernel(self, grid: Grid, maze: Carver, rng: Rng) -> None:
        across = EAST if self.corner.endswith("east") else WEST
        upright = NORTH if self.corner.startswith("north") else SOUTH
        rows.binary_tree(maze, rng, across, upright, self.horizontal)
