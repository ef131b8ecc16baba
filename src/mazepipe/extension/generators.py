"""The base classes of generators."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar

from mazepipe.extension.by_name import default_registry
from mazepipe.extension.context import Context, Plan
from mazepipe.extension.plugin import Claim, Plugin
from mazepipe.kernels.rng import Rng
from mazepipe.kernels.trace import Trace
from mazepipe.model.grid import Grid
from mazepipe.model.maze import Maze
from mazepipe.model.passages import Passages


class Generator(Plugin):
    """An algorithm that carves passages."""

    category = "generator"
    perfect: ClassVar[Any] = Claim(True)
    """Whether there is exactly one route between any two cells. The `generate` stage checks the claim."""

    def supports(self, grid: Grid) -> bool:
        """Whether it works on this grid. Any other is refused before anything runs."""
        return grid.is_plain_square

    @abstractmethod
    def carve(self, grid: Grid, rng: Rng) -> Iterable[tuple[int, int]] | Passages:
        """Yield each passage as two neighboring cells, or return them all as `Passages`."""

    def carve_traced(self, grid: Grid, rng: Rng, trace: Trace) -> Iterable[tuple[int, int]] | Passages:
        """Override this to show more in an animation than passages appearing. It must carve the same maze."""
        return self.carve(grid, rng)


class TracedGenerator(Generator):
    """A generator that opens and closes passages in place, which animates it with no further code."""

    needs_rows: ClassVar[bool] = False
    """Whether it needs a square grid with no mask or weave. Otherwise it takes any grid that is in one piece."""

    def supports(self, grid: Grid) -> bool:
        return grid.is_plain_square if self.needs_rows else _can_be_carved(grid)

    @abstractmethod
    def carve_into(self, passages: Passages, rng: Rng) -> None:
        """Carve a maze in `passages`, where every wall stands."""

    def carve(self, grid: Grid, rng: Rng) -> Passages:
        return self.carve_traced(grid, rng, Trace())

    def carve_traced(self, grid: Grid, rng: Rng, trace: Trace) -> Passages:
        self.carve_into(passages := Passages(grid, trace), rng)
        return passages


class Designer(Generator):
    """A generator that returns the whole maze, and so can block cells and set the ends."""

    sets_ends: ClassVar[Any] = Claim(True)
    """Whether its mazes have a start and a goal, so that `solve` may follow at once."""

    def supports(self, grid: Grid) -> bool:
        return _can_be_carved(grid)

    def check(self, plan: Plan) -> None:
        """Before anything runs: raise `InputError` if the options do not suit `plan.grid`."""

    @abstractmethod
    def design(self, grid: Grid, context: Context) -> Maze:
        """A maze on this grid, or on `grid.without(cells)`."""

    def carve(self, grid: Grid, rng: Rng) -> Iterable[tuple[int, int]]:
        return self.design(grid, Context.around(rng, default_registry())).passages()


def _can_be_carved(grid: Grid) -> bool:
    return grid.is_connected and not grid.capabilities.tile_map
