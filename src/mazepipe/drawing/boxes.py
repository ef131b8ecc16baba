"""Upright rectangles, with y down."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from mazepipe.model.lattice import Point


class Box(NamedTuple):
    """An upright rectangle."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Iterable[Point]) -> Box:
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def center(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def outline(self) -> list[Point]:
        return [(self.left, self.top), (self.right, self.top), (self.right, self.bottom), (self.left, self.bottom)]

    def grown(self, by: float) -> Box:
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def joined(self, other: Box) -> Box:
        left, top, right, bottom = other
        return Box(min(self.left, left), min(self.top, top), max(self.right, right), max(self.bottom, bottom))

    def holds(self, point: Point) -> bool:
        return self.left <= point[0] <= self.right and self.top <= point[1] <= self.bottom

    def meets(self, other: Box) -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )

    def divided(self, columns: int, rows: int, gap: float) -> list[Box]:
        """Equal parts in reading order, with a gap between them."""
        across, down = (self.width + gap) / columns, (self.height + gap) / rows
        corners = (
            (self.left + column * across, self.top + row * down) for row in range(rows) for column in range(columns)
        )
        return [Box(x, y, x + across - gap, y + down - gap) for x, y in corners]
