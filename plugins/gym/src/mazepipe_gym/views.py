"""Which cells an observation shows, and in what arrangement. One view serves all the grids of a config."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

import mazepipe

Cells = NDArray[np.intp]
Sight = Callable[[int], Cells]
"""Given the agent's cell, the cell to show at each place of the observation."""

NOWHERE = -1
"""The blank last row of a board's table."""
MOST_PLACES = 100_000


class View(ABC):
    shape: tuple[int, ...]

    def fits(self, grid: mazepipe.Grid) -> bool:
        return True

    @abstractmethod
    def sight(self, grid: mazepipe.Grid) -> Sight: ...


class WholePicture(View):
    """Every cell, in rows and columns. A smaller grid lies in the top left corner."""

    def __init__(self, grids: Sequence[mazepipe.Grid]) -> None:
        self.shape = max(grid.height for grid in grids), max(grid.width for grid in grids)

    def fits(self, grid: mazepipe.Grid) -> bool:
        return _has_rows(grid) and grid.height <= self.shape[0] and grid.width <= self.shape[1]

    def sight(self, grid: mazepipe.Grid) -> Sight:
        cells = np.full(self.shape, NOWHERE)
        cells[: grid.height, : grid.width] = _in_rows(grid)
        return lambda cell: cells


class WholeList(View):
    """Every cell, in the order of their numbers."""

    def __init__(self, grids: Sequence[mazepipe.Grid]) -> None:
        self.shape = (max(grid.size for grid in grids),)

    def fits(self, grid: mazepipe.Grid) -> bool:
        return grid.size <= self.shape[0]

    def sight(self, grid: mazepipe.Grid) -> Sight:
        cells = np.full(self.shape, NOWHERE)
        cells[: grid.size] = range(grid.size)
        return lambda cell: cells


class Window(View):
    """A square of cells with the agent in its middle."""

    def __init__(self, radius: int) -> None:
        self.radius = radius
        self.shape = 2 * radius + 1, 2 * radius + 1

    def fits(self, grid: mazepipe.Grid) -> bool:
        return _has_rows(grid) and not grid.seams

    def sight(self, grid: mazepipe.Grid) -> Sight:
        padded, width = np.pad(_in_rows(grid), self.radius, constant_values=NOWHERE), grid.width
        windows = np.lib.stride_tricks.sliding_window_view(padded, self.shape)
        return lambda cell: windows[divmod(cell, width)]


class Surroundings(View):
    """The agent's cell, then the cell beyond each of its sides, then those beyond each of theirs, and so on."""

    def __init__(self, radius: int, sides: int) -> None:
        self.radius, self.sides = radius, sides
        self.shape = (sum(sides**steps for steps in range(radius + 1)),)
        if self.shape[0] > MOST_PLACES:
            raise mazepipe.InputError(f"a radius of {radius} would show over {MOST_PLACES:,} cells on this grid")

    def sight(self, grid: mazepipe.Grid) -> Sight:
        beyond = np.full((grid.size + 1, self.sides), NOWHERE)
        for cell in grid.cells:
            others = (grid.beyond(cell, side) for side in range(self.sides))
            beyond[cell] = [NOWHERE if other is None else other for other in others]

        def around(cell: int) -> Cells:
            rings = [np.array([cell])]
            for _ in range(self.radius):
                rings.append(beyond.take(rings[-1], axis=0).ravel())
            return np.concatenate(rings)

        return around


def view_for(grids: Sequence[mazepipe.Grid], observation: str, radius: int, sides: int) -> View:
    """The view that is like a picture, if that suits all these grids, or else the one that suits any grid."""
    if observation == "full":
        return WholePicture(grids) if all(map(_has_rows, grids)) else WholeList(grids)
    if observation != "local":
        raise mazepipe.InputError(f"observation should be 'full' or 'local', not {observation!r}")
    window = Window(radius)
    return window if all(map(window.fits, grids)) else Surroundings(radius, sides)


def _has_rows(grid: mazepipe.Grid) -> bool:
    return grid.capabilities.rows_and_columns


def _in_rows(grid: mazepipe.Grid) -> Cells:
    return np.arange(grid.size).reshape(grid.height, grid.width)
