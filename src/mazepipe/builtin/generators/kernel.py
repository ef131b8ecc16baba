"""The base of the generators that carve in a kernel."""

from abc import abstractmethod

from mazepipe.extension.kinds import Generator
from mazepipe.kernels.carver import Carver
from mazepipe.kernels.rng import Rng
from mazepipe.kernels.trace import Trace
from mazepipe.model.grid import Grid
from mazepipe.model.passages import Passages


class KernelGenerator(Generator):
    """By default it needs rows and columns: a square grid with no mask or weave."""

    def carve(self, grid: Grid, rng: Rng) -> Passages:
        return self.carve_traced(grid, rng, Trace())

    def carve_traced(self, grid: Grid, rng: Rng, trace: Trace) -> Passages:
        passages = Passages(grid, trace)
        self.run_kernel(grid, passages.carver, rng)
        return passages

    @abstractmethod
    def run_kernel(self, grid: Grid, maze: Carver, rng: Rng) -> None: ...


class GraphGenerator(KernelGenerator):
    """Needs only neighbors, so it works on any grid that is in one piece."""

    def supports(self, grid: Grid) -> bool:
        return grid.is_connected and not grid.capabilities.tile_map
