"""What a kind of grid must say about its cells, and how that becomes a neighbor table."""

from __future__ import annotations

from abc import ABC, abstractmethod
from array import array
from collections.abc import Sequence
from typing import Any, ClassVar

from mazepipe.errors import InvalidMazeError
from mazepipe.kernels.table import Patterns, Table, integers
from mazepipe.limits import SIDES

Point = tuple[float, float]


class Lattice(ABC):
    """Cells, who neighbors whom, and where they lie: x to the right, y down, a corridor about 1 wide."""

    solid: ClassVar[bool] = False
    """Whether this is a tile map, whose only walls are its blocked cells."""

    @abstractmethod
    def describe(self) -> dict[str, Any]:
        """The `grid` object of a maze document: the kind and its options."""

    @abstractmethod
    def cell_count(self) -> int:
        """How many cells there are. This is asked first, to refuse a grid that is too large, so keep it cheap."""

    @abstractmethod
    def neighbors(self, cell: int) -> Sequence[int | None]:
        """For each side of the cell, clockwise, the cell beyond it or None on the border. At most 8 sides."""

    @abstractmethod
    def corners(self, cell: int) -> Sequence[Point]:
        """The cell's corners, clockwise: side 0 runs from corner 0 to corner 1, and so on."""

    def side_names(self, cell: int) -> Sequence[str]:
        """A name for each side. Documents name openings by it, and a route turns where it changes."""
        return [f"side_{side}" for side in range(len(self.neighbors(cell)))]

    def center(self, cell: int) -> Point:
        """Where a route passes through the cell."""
        corners = self.corners(cell)
        x, y = 0.0, 0.0
        for corner in corners:  # sum() rounds differently from Python 3.12 on
            x, y = x + corner[0], y + corner[1]
        return x / len(corners), y / len(corners)

    def arc_center(self) -> Point | None:
        """For a round grid: walls and routes between points equally far from this one are drawn as arcs."""
        return None

    def cell_at(self, x: int, y: int) -> int | None:
        """The cell that users call [x, y], or None. By default cells are numbered row by row."""
        width, height = getattr(self, "width", 0), getattr(self, "height", 0)
        return y * width + x if 0 <= x < width and 0 <= y < height else None

    def _pattern_of_each_cell(self, builder: TableBuilder) -> array[int]:
        return array("i", map(builder.pattern, range(self.cell_count())))


class TableBuilder:
    """Asks a lattice about a cell, checks the answer, and numbers each distinct one."""

    def __init__(self, lattice: Lattice) -> None:
        self.lattice = lattice
        self.size = lattice.cell_count()
        self.patterns = Patterns()
        self.headings: dict[str, int] = {}
        self.numbers: dict[tuple[tuple[int, int, str], ...], int] = {}

    def build(self) -> Table:
        pattern_of = self.lattice._pattern_of_each_cell(self)
        return Table(pattern_of, self.patterns, max(map(len, self.numbers)))

    def pattern(self, cell: int) -> int:
        neighbors, names = self.lattice.neighbors(cell), self.lattice.side_names(cell)
        if len(neighbors) > SIDES.most or len(set(names)) != len(neighbors):
            raise InvalidMazeError(f"cell {cell} needs at most {SIDES.most} sides, each with its own name")
        sides = tuple(
            (0, 0, name) if other is None else (other - cell, self._side_back(cell, other), name)
            for other, name in zip(neighbors, names, strict=True)
        )
        if sides not in self.numbers:
            offsets, backs, headings, outer = integers(8, 0), bytearray(8), bytearray(8), 0
            for side, (offset, back, name) in enumerate(sides):
                offsets[side], backs[side] = offset, back
                headings[side] = self.headings.setdefault(name, len(self.headings) % 256)
                outer |= (offset == 0) << side
            self.numbers[sides] = self.patterns.add(offsets, backs, headings, outer)
        return self.numbers[sides]

    def _side_back(self, cell: int, other: int) -> int:
        theirs = self.lattice.neighbors(other) if 0 <= other < self.size and other != cell else ()
        if theirs.count(cell) != 1:
            raise InvalidMazeError(f"cell {cell} has the neighbor {other}, which must have it back exactly once")
        return theirs.index(cell)
