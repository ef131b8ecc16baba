"""A maze under construction: what every generator does to it, written once."""

from __future__ import annotations

from array import array

from mazepipe.kernels import in_bounds
from mazepipe.kernels.rng import Rng
from mazepipe.kernels.table import Table
from mazepipe.kernels.trace import Trace, expect_trace


class Carver:
    """Opens and closes passages in `open_sides`, and keeps one byte of `state` a cell for the algorithm."""

    def __init__(self, table: Table, open_sides: bytearray, trace: Trace) -> None:
        if len(open_sides) != table.size:
            raise ValueError("open_sides needs one byte for each cell")
        self.table = table
        self.trace = expect_trace(trace)
        self.open_sides = open_sides
        self.state_bytes = bytearray(table.size)
        self.state = self.state_bytes

    def open(self, cell: int, side: int) -> int:
        """Carve through a side, and return the cell beyond."""
        return self._open(cell, self.table.pattern(cell), side)

    @in_bounds
    def _open(self, cell: int, pattern: int, side: int) -> int:
        other = cell + self.table.offsets[pattern * 8 + side]
        self.open_sides[cell] |= 1 << side
        self.open_sides[other] |= 1 << self.table.backs[pattern * 8 + side]
        if self.trace.recording:
            self.trace.open(cell, other)
        return other

    def close(self, cell: int, side: int) -> None:
        other = self.table.neighbor(cell, side)
        self.open_sides[cell] &= ~(1 << side)
        self.open_sides[other] &= ~(1 << self.table.back(cell, side))
        if self.trace.recording:
            self.trace.close(cell, other)

    def open_all(self) -> None:
        for cell in range(self.table.size):
            for side in range(self.table.sides):
                if self.table.neighbor(cell, side) > cell:
                    self.open(cell, side)

    def open_pairs(self, cells: array[int]) -> int:
        """Carve between cells 0 and 1, 2 and 3... Return where a pair that are no neighbors stands, or -1."""
        for first in range(0, len(cells), 2):
            side = self.table.side_toward(cells[first], cells[first + 1])
            if side < 0:
                return first
            self.open(cells[first], side)
        return -1

    def sides_to(self, cell: int, state: int) -> int:
        """The sides whose neighbors are in that state."""
        return self._sides_to(cell, self.table.pattern(cell), state)

    @in_bounds
    def _sides_to(self, cell: int, pattern: int, state: int) -> int:
        sides = self._among_four(cell, pattern * 8, state)
        if self.table.sides > 4:
            sides |= self._among_four(cell, pattern * 8 + 4, state) << 4
        return sides & self.table.linked_sides[pattern]

    @in_bounds
    def _among_four(self, cell: int, first_slot: int, state: int) -> int:
        """The compiler unrolls a loop whose length is fixed."""
        sides = 0
        for side in range(4):
            sides |= (self.state[cell + self.table.offsets[first_slot + side]] == state) << side
        return sides

    def random_cell(self, rng: Rng) -> int:
        cell = rng.randrange(self.table.size)
        while self.table.is_blocked(cell):
            cell = rng.randrange(self.table.size)
        return cell
