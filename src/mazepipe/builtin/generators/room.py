from mazepipe.builtin.generators.kernel import GraphGenerator
from mazepipe.kernels.carver import Carver
from mazepipe.kernels.rng import Rng
from mazepipe.model.grid import Grid


class Room(GraphGenerator):
    """One open room with no inner walls, for test suites."""

    name = "room"

    @property
    def perfect(self) -> bool:
        return False

    def run_kernel(self, grid: Grid, maze: Carver, rng: Rng) -> None:
        maze.open_all()
