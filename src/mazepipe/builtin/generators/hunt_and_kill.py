from mazepipe.builtin.generators.kernel import GraphGenerator
from mazepipe.kernels import carving
from mazepipe.kernels.carver import Carver
from mazepipe.kernels.rng import Rng
from mazepipe.model.grid import Grid


class HuntAndKill(GraphGenerator):
    """Long corridors like the backtracker's, with a shorter solution."""

    name = "hunt_and_kill"

    def run_kernel(self, grid: Grid, maze: Carver, rng: Rng) -> None:
        carving.hunt_and_kill(maze, rng)
