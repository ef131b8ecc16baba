"""What the readers of files with many mazes share."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from typing import Generic, TypeVar

from mazepipe.errors import InputError, MazepipeError
from mazepipe.extension.registry import Registry
from mazepipe.model.grid import Grid
from mazepipe.model.maze import Maze

Entry = TypeVar("Entry")


class Documents:
    """Reads the documents of one file, which mostly share their grid."""

    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self._last_grid: Grid | None = None

    def maze(self, number: int, document: str) -> Maze:
        """The maze of the document that begins on this line, or fills this row."""
        from mazepipe.model.document_reader import from_json

        try:
            maze = from_json(document, self._registry, self._last_grid)
        except InputError as error:
            raise error.holding(replace(each, line=number + (each.line or 1) - 1) for each in error.problems) from None
        self._last_grid = maze.grid
        return maze


@contextmanager
def damage_as_input_error(format_name: str) -> Iterator[None]:
    try:
        yield
    except (MazepipeError, MemoryError):
        raise
    except Exception as error:  # an archive or a table has many ways to be damaged, each with its own type
        raise InputError(f"it is no {format_name} file, or a damaged one ({error})") from None


class Cursor(Generic[Entry]):
    """Finds entries by their number in a file that can only be read from the front, and remembers where it is."""

    def __init__(self, from_the_front: Callable[[], Iterator[Entry]]) -> None:
        self._from_the_front = from_the_front
        self._places: dict[tuple[int, int], tuple[int, Iterator[Entry]]] = {}

    def at(self, number: int) -> Entry:
        reader = os.getpid(), threading.get_ident()  # workers must not share an open file's position
        passed, entries = self._places.get(reader, (number, iter(())))
        if passed >= number:
            passed, entries = 0, self._from_the_front()
        self._places[reader] = number, entries
        for entry in islice(entries, number - passed - 1, None):
            return entry
        raise InputError(f"it has no maze number {number:,}, so it changed during the run")
