from mazepipe.builtin.generators.kernel import GraphGenerator
from mazepipe.kernels import carving
from mazepipe.kernels.carver import Carver
from mazepipe.kernels.rng import Rng
from mazepipe.model.grid import Grid


class Backtracker(GraphGenerator):
    """Long winding corridors with few dead ends: the classic maze."""

    name = "backtracker"

    def run_kernel(self, grid: Grid, maze: Carver, rng: Rng) -> None:
        carving.backtracker(maze, rng)
