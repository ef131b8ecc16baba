"""The type of a cell, and a long list of cells that takes four bytes for each."""

from __future__ import annotations

import reprlib
from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from operator import index
from typing import Annotated, Any, overload

from pydantic import Field, PlainValidator, StrictInt

from mazepipe.errors import InputError, InputIndexError, InputTypeError, MisuseError, expect


def whole_number(number: Any) -> int:
    """A plain int. NumPy's integers would wrap around in the kernels' sums."""
    try:
        return index(number)
    except TypeError:
        raise InputTypeError(f"cells and sides are whole numbers, not {number!r}") from None


def _plain_integer(number: Any) -> int:
    if isinstance(number, bool):
        raise ValueError("true and false are no cells")
    return whole_number(number)


Cell = Annotated[StrictInt | Annotated[int, PlainValidator(_plain_integer)], Field(union_mode="left_to_right")]
"""An int or, more slowly, anything that stands for one, such as NumPy's integers."""


class Cells(Sequence[int]):
    """It reads as a tuple of cells would. The kernels take `numbers` on trust, so nothing may change that."""

    def __init__(self, numbers: array[int]) -> None:
        self.numbers = numbers

    @overload
    def __getitem__(self, place: int) -> int: ...
    @overload
    def __getitem__(self, place: slice) -> tuple[int, ...]: ...
    def __getitem__(self, place: int | slice) -> int | tuple[int, ...]:
        return tuple(self.numbers[place]) if isinstance(place, slice) else self.numbers[place]

    def __len__(self) -> int:
        return len(self.numbers)

    def __iter__(self) -> Iterator[int]:
        return iter(self.numbers)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Cells):
            return self.numbers == other.numbers
        return isinstance(other, Sequence) and list(self) == list(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return reprlib.repr(self[:7])

    def tolist(self) -> list[int]:
        return self.numbers.tolist()


class SortedCells(Cells):
    """Cells in rising order."""

    def __contains__(self, cell: Any) -> bool:
        place = bisect_left(self.numbers, cell) if hasattr(cell, "__index__") else len(self)
        return place < len(self) and self.numbers[place] == cell


def no_such_cell(cell: object) -> MisuseError:
    return InputIndexError(f"the grid has no cell {whole_number(cell)}")


def in_pairs(name: str, pairs: Iterable[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    expect(name, pairs, Iterable, "a list of pairs")
    for pair in pairs:
        try:
            first, second = pair
        except (TypeError, ValueError):
            raise InputTypeError(f"should hold pairs, not {pair!r}", key=(name,)) from None
        yield first, second


def as_place(given: Any, role: str) -> int | list[int]:
    try:
        if not isinstance(given, Iterable):
            return index(given)
        x, y = map(index, given)
    except (TypeError, ValueError):
        raise InputError(f"{role} should be a cell's number or (x, y), not {given!r}") from None
    return [x, y]
