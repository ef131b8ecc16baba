"""The built-in outlines, each within -1 to 1 both ways, with y down.

They use only + - * / and comparisons, which every platform rounds alike.
"""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from mazepipe.builtin.masks.sampling import Flags, Numbers, fitted_centers, is_round
from mazepipe.model.grid import Grid
from mazepipe.model.lattice import Point

Outline = Callable[[Numbers, Numbers], Flags]


def _disc(x: Numbers, y: Numbers, radius: float) -> Flags:
    return x * x + y * y <= radius * radius


def _mirrored(*right_half: Point) -> Outline:
    """A polygon that is the same on both sides, from its right half's corners, top to bottom."""

    def contains(x: Numbers, y: Numbers) -> Flags:
        inside = np.zeros(x.shape, np.bool_)
        for (x1, y1), (x2, y2) in pairwise(right_half):
            if y1 != y2:
                inside ^= ((y1 > y) != (y2 > y)) & (abs(x) < x1 + (y - y1) * (x2 - x1) / (y2 - y1))
        return inside

    return contains


def _heart(x: Numbers, y: Numbers) -> Flags:
    point = _mirrored((0, -0.5), (0.5, -0.5), (0.9, -0.1), (0.62, 0.27), (0, 0.95))
    return _disc(abs(x) - 0.46, y + 0.41, 0.54) | point(x, y)


SHAPES: dict[str, tuple[Outline, float]] = {
    # An outline, and how far it reaches from the center, for fitting it into a round grid.
    "circle": (lambda x, y: _disc(x, y, 1), 1),
    "heart": (_heart, 1.16),
    "star": (_mirrored((0, -0.96), (0.31, -0.34), (1, -0.24), (0.5, 0.26), (0.62, 0.95), (0, 0.62)), 1.13),
    "diamond": (lambda x, y: abs(x) + abs(y) <= 1.0001, 1),
    "triangle": (_mirrored((0, -0.9), (1, 0.9), (0, 0.9)), 1.35),
    "hexagon": (_mirrored((0, -1), (0.87, -0.5), (0.87, 0.5), (0, 1)), 1),
    "ring": (lambda x, y: _disc(x, y, 1) & ~_disc(x, y, 0.4), 1),
    "cross": (lambda x, y: (np.minimum(abs(x), abs(y)) <= 0.4) & (np.maximum(abs(x), abs(y)) <= 1), 1.08),
    "moon": (lambda x, y: _disc(x, y, 1) & ~_disc(x - 0.62, y + 0.2, 0.72), 1),
    "house": (_mirrored((0, -1), (1, -0.05), (0.76, -0.05), (0.76, 1), (0, 1)), 1.26),
}


def cells_inside(grid: Grid, shape: str) -> Flags:
    contains, reach = SHAPES[shape]
    x, y = fitted_centers(grid, aspect=1)
    return contains(x * reach, y * reach) if is_round(grid) else contains(x, y)
