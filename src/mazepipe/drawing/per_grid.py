"""Remembering what follows from a grid alone, since all the mazes of a set share theirs."""

import weakref
from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from mazepipe.model.grid import Grid

Result = TypeVar("Result")


def per_grid(work: Callable[[Grid], Result]) -> Callable[[Grid], Result]:
    """The result is kept for as long as the grid is, so nobody may change it."""
    results: dict[int, Result] = {}  # by identity: an author may redefine a kind's corners, and its grids stay equal

    @wraps(work)
    def remembered(grid: Grid) -> Result:
        if id(grid) not in results:
            results[id(grid)] = work(grid)
            weakref.finalize(grid, results.pop, id(grid), None)
        return results[id(grid)]

    return remembered
