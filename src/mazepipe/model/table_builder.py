"""How a lattice becomes a neighbor table. A fault in the lattice is found here, before anything relies on it."""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Sequence

from mazepipe.errors import InvalidMazeError
from mazepipe.kernels.table import Patterns, Table, integers
from mazepipe.limits import SIDES
from mazepipe.model.lattice import STAIRS, Lattice, PanelLattice, RegularLattice, capabilities_of

Side = tuple[int, int, str]
"""How many cells away it leads, the side that leads back, and its name."""


class TableBuilder:
    """Asks a lattice about a cell, checks the answer, and numbers each distinct one."""

    def __init__(self, lattice: Lattice) -> None:
        self.lattice = lattice
        self.size = lattice.cell_count()
        self.patterns = Patterns()
        self.headings: dict[str, int] = {}
        self.numbers: dict[tuple[Side, ...], int] = {}
        self.expected: dict[tuple[int, int], tuple[int, int]] = {}
        """For a (cell, neighbor) that was seen from the neighbor, the sides that joined them then."""

    def build(self) -> Table:
        return Table(self.size, self._runs(), self.patterns)

    def _runs(self) -> Iterator[array[int]]:
        if not isinstance(self.lattice, RegularLattice):
            yield array("i", map(self.pattern, range(self.size)))
            return
        for run in self.lattice.patterns(self.pattern):
            if not isinstance(run, array) or run.typecode != "i":
                raise InvalidMazeError('patterns() must yield arrays of type "i"')
            yield run[:]  # the grid may go on to reuse its own

    def pattern(self, cell: int) -> int:
        neighbors, names = list(self.lattice.neighbors(cell)), self.lattice.side_names(cell)
        if len(neighbors) > SIDES.most:
            SIDES.check(len(neighbors), f"cell {cell} of the grid {self.lattice.describe()['kind']!r}")
        if len(set(names)) != len(neighbors):
            raise InvalidMazeError(f"cell {cell} has {len(neighbors)} sides, and each needs its own name")
        sides = tuple(
            (0, 0, name) if other is None else (other - cell, self._side_back(cell, side, other), name)
            for side, (other, name) in enumerate(zip(neighbors, names, strict=True))
        )
        if sides not in self.numbers:
            self.numbers[sides] = self._add(sides, self._walls(cell, names))
        return self.numbers[sides]

    def _side_back(self, cell: int, side: int, other: int) -> int:
        theirs = list(self.lattice.neighbors(other)) if 0 <= other < self.size and other != cell else []
        if theirs.count(cell) != 1:
            raise InvalidMazeError(f"cell {cell} has the neighbor {other}, which must have it back exactly once")
        back = theirs.index(cell)
        if self.expected.pop((cell, other), (side, back)) != (side, back):
            raise InvalidMazeError(f"the neighbors of cell {cell} or {other} come in another order at each call")
        if other > cell:
            self.expected[other, cell] = back, side
        return back

    def _walls(self, cell: int, names: Sequence[str]) -> int:
        """How many of the cell's sides run between its corners. The others are stairs."""
        if not capabilities_of(type(self.lattice)).drawable:
            return len(names)
        corners = len(self.lattice.corners(cell))
        stairs = STAIRS.intersection(names[corners:]) if isinstance(self.lattice, PanelLattice) else ()
        if corners + len(stairs) != len(names):
            raise InvalidMazeError(
                f"cell {cell} has {corners} corners and {len(names)} neighbors; give None for a side with none"
            )
        return corners

    def _add(self, sides: Sequence[Side], walls: int) -> int:
        offsets, backs, headings, outer = integers(8, 0), bytearray(8), bytearray(8), 0
        for side, (offset, back, name) in enumerate(sides):
            offsets[side], backs[side] = offset, back
            headings[side] = self.headings.setdefault(name, len(self.headings) % 256)
            outer |= (offset == 0 and side < walls) << side
        self.patterns.most_sides = max(self.patterns.most_sides, len(sides))
        return self.patterns.add(offsets, backs, headings, outer)
