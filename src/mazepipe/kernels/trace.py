"""The steps of an algorithm, kept only when something will animate them."""

from array import array
from collections.abc import Callable, Iterator

from mazepipe.limits import TRACED_STEPS

ACTIONS = ("open", "close", "mark", "unmark", "fill")


class Trace:
    """Where an algorithm tells what it does. Unless `recording`, the steps cost nothing and are dropped.

    Iterating gives each step as (action, cell, other); `other` is -1 for a step on one cell.
    """

    def __init__(self, recording: bool = False, on_progress: Callable[[int, int], None] | None = None) -> None:
        self.recording = recording
        self._on_progress = on_progress
        self._steps = array("i")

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
        self._steps.extend((action, cell, other))
        if not len(self._steps) & 0xFFFF:
            TRACED_STEPS.check(len(self), "the algorithm", "A random walk takes that many; try another generator.")

    def __len__(self) -> int:
        return len(self._steps) // 3

    def __iter__(self) -> Iterator[tuple[str, int, int]]:
        numbers = iter(self._steps)
        return zip(map(ACTIONS.__getitem__, numbers), numbers, numbers, strict=True)
