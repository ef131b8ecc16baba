"""Reading the arrays of the npz collector, one maze at a time. docs/fixtures.md has their layout."""

import io
import json
import math
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, BinaryIO

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from mazepipe.errors import InputError, InvalidMazeError
from mazepipe.extension.registry import Registry
from mazepipe.formats.collection import Documents, damage_as_input_error
from mazepipe.limits import INPUT_BYTES
from mazepipe.model.document import FORMAT, to_json
from mazepipe.model.maze import Maze

VALUES = ("grid", "cells", "start")
LISTS = ("passages", "openings", "crossings", "blocked", "goals", "solution")
OPTIONAL = "version_2"
VERSION_2_KEYS = ("version", "layers", "geometry")


class _Rows:
    """One array of the archive, read from front to back. NumPy would read it whole."""

    def __init__(self, archive: zipfile.ZipFile, name: str) -> None:
        if f"{name}.npy" not in archive.namelist():
            raise InputError(
                f"it lacks the array {name!r}, so the npz collector did not write it",
                suggestion="for an array of tiles, use a .npy file or mazepipe.from_array()",
            )
        self._stream = io.BufferedReader(archive.open(f"{name}.npy"))  # type: ignore[type-var]
        npy.read_magic(self._stream)
        (self.count, *self._row), by_columns, self._type = npy.read_array_header_1_0(self._stream)
        if by_columns or self._type.kind not in "iuU":
            raise InputError(f"the array {name!r} should hold rows of whole numbers or of text")

    def take(self, count: int) -> NDArray[Any]:
        size = count * math.prod(self._row) * self._type.itemsize
        INPUT_BYTES.check(size, "one of its mazes")
        return np.frombuffer(self._stream.read(max(size, 0)), self._type).reshape(count, *self._row)

    def next(self) -> Any:
        return self.take(1).item()


def entries(file: BinaryIO, registry: Registry) -> Iterator[Callable[[], Maze]]:
    documents = Documents(registry)
    with damage_as_input_error("NPZ"), zipfile.ZipFile(file) as archive:
        values = {name: _Rows(archive, name) for name in VALUES}
        names = [*LISTS, OPTIONAL] if f"{OPTIONAL}.npy" in archive.namelist() else LISTS
        lists = {name: (_Rows(archive, name), _Rows(archive, f"{name}_offsets")) for name in names}
        taken = {name: offsets.next() for name, (_, offsets) in lists.items()}
        for number in range(1, values["cells"].count + 1):
            parts = {name: rows.next() for name, rows in values.items()}
            for name, (rows, offsets) in lists.items():
                end = offsets.next()
                parts[name], taken[name] = rows.take(end - taken[name]), end
            yield partial(_maze, number, parts, documents)


def _maze(number: int, parts: dict[str, Any], documents: Documents) -> Maze:
    with damage_as_input_error("NPZ"):
        lists = {name: parts[name].tolist() for name in LISTS}
        openings = [(cell, side) for cell, side in lists.pop("openings")]
        document = lists | {
            "format": FORMAT,
            "version": 1,
            "grid": json.loads(parts["grid"]),
            "cells": parts["cells"],
            "start": None if parts["start"] == -1 else parts["start"],
            "solution": lists["solution"] or None,
            "crossings": [
                {"cell": cell, "tunnel": "horizontal" if is_horizontal else "vertical"}
                for cell, is_horizontal in lists["crossings"]
            ],
        }
        if OPTIONAL in parts:
            document |= json.loads(bytes(parts[OPTIONAL].tolist()) or b"{}")
    maze = documents.maze(number, json.dumps(document))
    try:
        # Sides are stored by number, which only the grid's plugin can tell the meaning of.
        return maze.with_openings(openings) if maze.grid.capabilities.drawable else maze
    except InvalidMazeError as error:
        raise InputError(f"not a valid maze: {error}", line=number) from None


def version_2_json(maze: Maze) -> bytes:
    """What only version 2 of the document holds, as JSON."""
    if not maze.layers and not maze.grid.mosaic:
        return b""
    document = json.loads(to_json(maze))
    return json.dumps({key: document[key] for key in VERSION_2_KEYS if key in document}).encode()
