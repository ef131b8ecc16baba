"""A long list of passages that takes eight bytes for each."""

from __future__ import annotations

import reprlib
from array import array
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, overload

Pair = tuple[int, int]


class Pairs(Sequence[Pair], Iterator[Pair]):
    """Pairs of cells in sorted order. It reads as a tuple of them would, and `next()` takes the first one off."""

    def __init__(self, cells: array[int]) -> None:
        self._cells = cells
        self._firsts = range(0, len(cells), 2)

    @overload
    def __getitem__(self, place: int) -> Pair: ...
    @overload
    def __getitem__(self, place: slice) -> tuple[Pair, ...]: ...
    def __getitem__(self, place: int | slice) -> Pair | tuple[Pair, ...]:
        if isinstance(place, slice):
            return tuple(map(self._pair_at, self._firsts[place]))
        return self._pair_at(self._firsts[place])

    def _pair_at(self, first: int) -> Pair:
        return self._cells[first], self._cells[first + 1]

    def __len__(self) -> int:
        return len(self._firsts)

    def __iter__(self) -> Iterator[Pair]:
        cells = islice(self._cells, self._firsts.start, None)
        return zip(cells, cells, strict=True)

    def __next__(self) -> Pair:
        if not self:
            raise StopIteration
        pair, self._firsts = self[0], self._firsts[1:]
        return pair

    def __contains__(self, pair: Any) -> bool:
        try:
            place = bisect_left(self, pair)
        except TypeError:
            return False
        return self[place : place + 1] == (pair,)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return reprlib.repr(self[:7])
