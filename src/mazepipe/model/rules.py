"""What may be walked, holding what, at what cost. Validation, solvers and games all go by this."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

Move = tuple[int, int]
"""From one cell to another."""

KEY_NAMES = ("red", "blue", "green", "yellow", "purple", "orange", "pink", "cyan", "brown", "gray", "lime", "navy")
"""The names that keys get, in order. A maze has at most this many kinds of key, whatever their names."""


@dataclass
class Rules:
    """The rules of one maze, to which each of its layers adds its own. Without any, it is false."""

    keys: dict[int, str] = field(default_factory=dict)
    """The key that lies in a cell. It is picked up by entering the cell, and is never used up."""
    locks: dict[Move, str] = field(default_factory=dict)
    """The key that a move needs."""
    barred: set[Move] = field(default_factory=set)
    """The moves that are never allowed, such as the wrong way through a one-way passage."""
    costs: dict[int, int] = field(default_factory=dict)
    """What it costs to enter a cell, where that is not 1."""

    def __bool__(self) -> bool:
        return bool(self.keys or self.locks or self.barred or self.costs)

    def key_names(self) -> list[str]:
        """Each kind of key that lies somewhere or that a door needs."""
        return sorted({*self.keys.values(), *self.locks.values()})

    def allows(self, cell: int, other: int, held: Container[str]) -> bool:
        """Whether someone who holds these keys may take the passage from one cell to the other."""
        key = self.locks.get((cell, other))
        return (cell, other) not in self.barred and (key is None or key in held)

    def after(self, cell: int, held: frozenset[str] = frozenset()) -> frozenset[str]:
        """The keys that are held once this cell is entered."""
        return held | {self.keys[cell]} if cell in self.keys else held

    def cost_of(self, walk: Sequence[int]) -> int:
        """The cost of entering each cell but the first."""
        return sum(self.costs.get(cell, 1) for cell in walk[1:])

    def fault_in(self, walk: Sequence[int]) -> str | None:
        """The first rule that a walk through open passages breaks, or None."""
        held = frozenset[str]()
        for step, move in enumerate(pairwise(walk), 1):
            held = self.after(move[0], held)
            if not self.allows(*move, held):
                fault = (
                    "the wrong way" if move in self.barred else f"through a door without its key, {self.locks[move]!r}"
                )
                return f"fails at step {step}: from cell {move[0]} to cell {move[1]} goes {fault}"
        return None
