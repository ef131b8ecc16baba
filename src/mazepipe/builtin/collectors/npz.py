from __future__ import annotations

import json
import zipfile
from array import array
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO, Any, BinaryIO

from pydantic import Field

from mazepipe import Collector, Context, HandlesLayers, Maze, Output
from mazepipe.kernels import encoding

TEXTS = ("set", "grid")
NUMBERS = ("index", "cells", "start")
LISTS = {"passages": 2, "openings": 2, "crossings": 2, "blocked": 1, "goals": 1, "solution": 1, "version_2": 1}
"""Arrays whose length varies by maze, with their columns. docs/fixtures.md has the layout."""

Record = tuple[tuple[str, ...], tuple[int, ...], tuple[bytes, ...]]


class Npz(Collector, HandlesLayers):
    """NumPy arrays of all the mazes, which load without pickle."""

    name = "npz"
    path: str = Field("mazes.npz", description="The file to write.")

    def record(self, maze: Maze, context: Context) -> Record:
        from mazepipe.formats.npz import version_2_json

        grid = maze.grid
        lists = (
            encoding.passage_pairs(grid.table, maze.open_sides),
            chain.from_iterable(maze.openings),
            chain.from_iterable(grid.crossings),
            grid.blocked,
            maze.goals,
            maze.solution or (),
            iter(version_2_json(maze)),
        )
        numbers = context.index, grid.size, -1 if maze.start is None else maze.start
        texts = context.set_name, json.dumps(grid.description)
        return texts, numbers, tuple(array("i", cells).tobytes() for cells in lists)

    def collect(self, records: Iterable[Record], output: Output) -> None:
        import numpy as np

        # An array's header holds its shape, so one pass measures, and then one more streams each array.
        count, widths = 0, [1] * len(TEXTS)
        numbers, sizes = array("i"), array("q")
        for texts, scalars, lists in records:
            count += 1
            widths = [max(width, len(text)) for width, text in zip(widths, texts, strict=True)]
            numbers.extend(scalars)
            sizes.extend(map(len, lists))

        with output.open(self.path) as file, zipfile.ZipFile(file, "w") as archive:

            def add(name: str, dtype: str, shape: tuple[int, ...], chunks: Iterable[bytes]) -> None:
                entry = zipfile.ZipInfo(f"{name}.npy")  # dated 1980, so that the bytes repeat
                entry.compress_type = zipfile.ZIP_DEFLATED
                with archive.open(entry, "w", force_zip64=True) as member:
                    header = {"descr": np.dtype(dtype).str, "fortran_order": False, "shape": shape}
                    np.lib.format.write_array_header_1_0(member, header)
                    member.writelines(chunks)

            for place, (name, width) in enumerate(zip(TEXTS, widths, strict=True)):
                padded = (record[0][place].ljust(width, "\0").encode("utf-32-le") for record in records)
                add(name, f"<U{width}", (count,), padded)
            for place, name in enumerate(NUMBERS):
                add(name, "i4", (count,), [numbers[place :: len(NUMBERS)].tobytes()])
            for place, (name, columns) in enumerate(LISTS.items()):
                offsets = np.cumsum([0, *sizes[place :: len(LISTS)]], dtype="i8") // (4 * columns)
                total = int(offsets[-1])
                if name == "version_2" and not total:
                    continue
                chunks = (record[2][place] for record in records) if total else ()
                add(name, "i4", (total, columns) if columns > 1 else (total,), chunks)
                add(f"{name}_offsets", "i8", (count + 1,), [offsets.tobytes()])

    def compare(self, stored: BinaryIO, fresh: BinaryIO) -> str | None:
        with zipfile.ZipFile(stored) as old, zipfile.ZipFile(fresh) as new:
            changed = [
                name.removesuffix(".npy")
                for name in new.namelist()
                if name not in old.namelist() or not _same_array(old.open(name), new.open(name))
            ]
        return f"it differs in the arrays {', '.join(changed)}" if changed else None


def _same_array(old: IO[bytes], new: IO[bytes]) -> bool:
    with old, new:
        return all(before == after for before, after in zip(_contents(old), _contents(new), strict=False))


def _contents(member: IO[bytes]) -> Iterator[Any]:
    """An array's shape and type, then its bytes piece by piece, and last an empty piece."""
    import numpy as np

    np.lib.format.read_magic(member)
    yield np.lib.format.read_array_header_1_0(member)
    yield from iter(lambda: member.read(1 << 20), b"")
    yield b""
