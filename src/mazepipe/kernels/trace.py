"""The steps of an algorithm, kept only when something will animate them."""

from array import array
from collections.abc import Callable, Iterator
from itertools import chain, islice

from mazepipe.errors import InputTypeError
from mazepipe.limits import TRACED_STEPS

ACTIONS = ("open", "close", "mark", "unmark", "fill")
STEPS_IN_A_BLOCK = 4096


class Trace:
    """Where an algorithm tells what it does. Unless `recording`, the steps cost nothing and are dropped.

    Iterating gives each step as (action, cell, other); `other` is -1 for a step on one cell.
    """

    def __init__(self, recording: bool = False, on_progress: Callable[[int, int], None] | None = None) -> None:
        self.recording = recording
        self._on_progress = on_progress
        self._blocks: list[array[int]] = []
        self._count = 0

    def open(self, cell: int, other: int) -> None:
        """A passage was carved."""
        self._add(0, cell, other)

    def close(self, cell: int, other: int) -> None:
        """A wall went up."""
        self._add(1, cell, other)

    def mark(self, cell: int) -> None:
        """The cell is being worked on: it is on the stack, the walk or the frontier, or the search reached it."""
        self._add(2, cell, -1)

    def unmark(self, cell: int) -> None:
        """The cell is no longer being worked on."""
        self._add(3, cell, -1)

    def fill(self, cell: int) -> None:
        """A solver ruled the cell out."""
        self._add(4, cell, -1)

    def progress(self, done: int, total: int) -> None:
        """Say how far a slow algorithm has come. This is also where compiled code notices Ctrl-C."""
        if self._on_progress is not None:
            self._on_progress(done, total)

    def _add(self, action: int, cell: int, other: int) -> None:
        if self.recording:
            self._keep(action, cell, other)

    def _keep(self, action: int, cell: int, other: int) -> None:
        first = 3 * (self._count % STEPS_IN_A_BLOCK)
        if not first:
            TRACED_STEPS.check(self._count, "the algorithm", "A random walk takes that many; try another generator.")
            block = array("i", [0]) * (3 * STEPS_IN_A_BLOCK)
            self._blocks.append(block)
            self._block = block
        self._block[first], self._block[first + 1], self._block[first + 2] = action, cell, other
        self._count += 1

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[tuple[str, int, int]]:
        numbers = islice(chain.from_iterable(self._blocks), 3 * self._count)
        return zip(map(ACTIONS.__getitem__, numbers), numbers, numbers, strict=True)


def expect_trace(trace: object) -> Trace:
    """For constructors, whose arguments have no C types: a compiled attribute would take None, and then read it."""
    if not isinstance(trace, Trace):
        raise InputTypeError(f"trace should be a Trace, not {trace!r}")
    return trace
