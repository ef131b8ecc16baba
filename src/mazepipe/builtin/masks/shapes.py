"""The geometric shapes. They use only + - * / and comparisons, which every platform rounds alike."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING

from mazepipe import Mask

if TYPE_CHECKING:
    from mazepipe.model.masking import Flags, Numbers


def _disc(x: Numbers, y: Numbers, radius: float) -> Flags:
    return x * x + y * y <= radius * radius


def _mirrored(x: Numbers, y: Numbers, *right_half: tuple[float, float]) -> Flags:
    """A polygon that is the same on both sides, from its right half's corners, top to bottom."""
    import numpy as np

    inside = np.zeros(x.shape, np.bool_)
    for (x1, y1), (x2, y2) in pairwise(right_half):
        if y1 != y2:
            inside ^= ((y1 > y) != (y2 > y)) & (abs(x) < x1 + (y - y1) * (x2 - x1) / (y2 - y1))
    return inside


class Circle(Mask):
    """A circle."""

    name = "circle"

    def reach(self) -> float:
        return 1

    def contains(self, x: Numbers, y: Numbers) -> Flags:
        return _disc(x, y, 1)


class Heart(Mask):
    """A heart."""

    name = "heart"

    def reach(self) -> float:
        return 1.16

    def contains(self, x: Numbers, y: Numbers) -> Flags:
        point = _mirrored(x, y, (0, -0.5), (0.5, -0.5), (0.9, -0.1), (0.62, 0.27), (0, 0.95))
        return _disc(abs(x) - 0.46, y + 0.41, 0.54) | point


class Star(Mask):
    """A star with five points."""

    name = "star"

    def reach(self) -> float:
        return 1.13

    def contains(self, x: Numbers, y: Numbers) -> Flags:
        return _mirrored(x, y, (0, -0.96), (0.31, -0.34), (1, -0.24), (0.5, 0.26), (0.62, 0.95), (0, 0.62))


class Diamond(Mask):
    """A square that stands on its corner."""

    name = "diamond"

    def reach(self) -> float:
        return 1

    def contains(self, x: Numbers, y: Numbers) -> Flags:
        return abs(x) + abs(y) <= 1.0001


class Triangle(Mask):
    """A triangle that points up."""

    name = "triangle"

    def reach(self) -> float:
        return 1.35

    def contains(self, x: Numbers, y: Numbers) -> Flags:
        return _mirrored(x, y, (0, -0.9), (1, 0.9), (0, 0.9))


class Hexagon(Mask):
    """A hexagon with a point at the top."""

    name = "hexagon"

    def reach(self) -> float:
        return 1

    def contains(self, x: Numbers, y: Numbers) -> Flags:
        return _mirrored(x, y, (0, -1), (0.87, -0.5), (0.87, 0.5), (0, 1))


class Ring(Mask):
    """A circle with a round hole."""

    name = "ring"

    def reach(self) -> float:
        return 1

    def contains(self, x: Numbers, y: Numbers) -> Flags:
        return _disc(x, y, 1) & ~_disc(x, y, 0.4)


class Cross(Mask):
    """A plus sign."""

    name = "cross"

    def reach(self) -> float:
        return 1.08

    def contains(self, x: Numbers, y: Numbers) -> Flags:
        return ((abs(x) <= 0.4) | (abs(y) <= 0.4)) & (abs(x) <= 1) & (abs(y) <= 1)


class Moon(Mask):
    """A crescent."""

    name = "moon"

    def reach(self) -> float:
        return 1

    def contains(self, x: Numbers, y: Numbers) -> Flags:
        return _disc(x, y, 1) & ~_disc(x - 0.62, y + 0.2, 0.72)


class House(Mask):
    """A house with a pointed roof."""

    name = "house"

    def reach(self) -> float:
        return 1.26

    def contains(self, x: Numbers, y: Numbers) -> Flags:
        return _mirrored(x, y, (0, -1), (1, -0.05), (0.76, -0.05), (0.76, 1), (0, 1))
