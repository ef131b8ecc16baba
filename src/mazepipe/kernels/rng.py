"""Our own random numbers (SplitMix64): no library promises the same shuffle for ever."""

from collections.abc import MutableSequence, Sequence
from operator import index
from typing import Any, TypeVar

from mazepipe.errors import InputTypeError
from mazepipe.kernels import in_bounds
from mazepipe.kernels.sides import NTH_SIDE, SIDE_COUNT

Item = TypeVar("Item")

GAMMA = 0x9E3779B97F4A7C15
FIRST_MIX = 0xBF58476D1CE4E5B9
SECOND_MIX = 0x94D049BB133111EB
LOW_64 = 0xFFFFFFFFFFFFFFFF
LOW_32 = 0xFFFFFFFF


class Rng:
    """A stream of random numbers that is the same on every platform and in every release."""

    def __init__(self, seed: int) -> None:
        if not hasattr(seed, "__index__"):
            raise InputTypeError(f"a seed is a whole number, not {seed!r}")
        self._state = index(seed) & 0xFFFFFFFFFFFFFFFF

    def _next(self) -> int:
        self._state = (self._state + GAMMA) & LOW_64
        mixed = self._state
        mixed = ((mixed ^ (mixed >> 30)) * FIRST_MIX) & LOW_64
        mixed = ((mixed ^ (mixed >> 27)) * SECOND_MIX) & LOW_64
        return mixed ^ (mixed >> 31)

    def random(self) -> float:
        """A number from 0 up to, but not including, 1."""
        return (self._next() >> 11) / 9007199254740992.0

    def randrange(self, stop: int) -> int:
        """A whole number from 0 to `stop` - 1, each equally likely. `stop` is at most 2**32."""
        if stop < 1 or (stop - 1) >> 32:
            raise ValueError("randrange() needs a stop from 1 to 2**32")
        return self._below(int(stop))

    def _below(self, span: int) -> int:
        scaled = (self._next() >> 32) * span
        # Lemire's method: redraw the few values that would favor some results.
        while scaled & LOW_32 < span and scaled & LOW_32 < (LOW_32 + 1) % span:
            scaled = (self._next() >> 32) * span
        return scaled >> 32

    def randint(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        low, high = index(low), index(high)
        return low + self.randrange(high - low + 1)

    def choice(self, items: Sequence[Item]) -> Item:
        """One of `items`."""
        if not len(items):
            raise IndexError("cannot choose from an empty sequence")
        return items[self.randrange(len(items))]

    def shuffle(self, items: MutableSequence[Any]) -> None:
        """Put `items` in a random order."""
        for last in range(len(items) - 1, 0, -1):
            other = self.randrange(last + 1)
            items[last], items[other] = items[other], items[last]

    @in_bounds
    def _side(self, sides: int) -> int:
        if not sides:
            raise ValueError("the cell has no side to choose")
        return NTH_SIDE[sides * 8 + self._below(SIDE_COUNT[sides])]
