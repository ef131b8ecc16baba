"""Where each cell of a grid falls on an outline."""

import numpy as np
from numpy.typing import NDArray

from mazepipe.model.grid import Grid

Numbers = NDArray[np.float64]
Flags = NDArray[np.bool_]


def fitted_centers(grid: Grid, aspect: float) -> tuple[Numbers, Numbers]:
    """The cells' centers, scaled so that the largest box of that aspect in the grid runs from -1 to 1 both ways."""
    if grid.capabilities.square_walls:
        rows, columns = np.divmod(np.arange(grid.size), grid.width)
        x, y = columns + 0.5, rows + 0.5
    else:
        x, y = np.fromiter(map(grid.center, range(grid.size)), (np.float64, 2), grid.size).T
    left, top, right, bottom = grid.bounds
    half_height = min((bottom - top) / 2, (right - left) / 2 / aspect)
    return (x - (left + right) / 2) / (half_height * aspect), (y - (top + bottom) / 2) / half_height


def is_round(grid: Grid) -> bool:
    return grid.lattice.arc_center() is not None
