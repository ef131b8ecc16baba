"""Mazes from files, bytes, documents and arrays. Each way in is the `load` stage."""

from __future__ import annotations

import io
import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, BinaryIO

from pydantic import Field

from mazepipe.builtin.stages.load import Load
from mazepipe.engine.arguments import FilePath, as_path
from mazepipe.engine.given import Given
from mazepipe.engine.loader_stage import load_stage
from mazepipe.engine.pipeline import Pipeline
from mazepipe.errors import InputError, InputTypeError, ReadError, expect
from mazepipe.extension.context import Context, Plan
from mazepipe.extension.registry import Registry
from mazepipe.extension.stages import Stage
from mazepipe.formats.loader_choice import loader_for_content
from mazepipe.limits import INPUT_BYTES
from mazepipe.model.maze import Maze
from mazepipe.text import reading

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

MazeSource = FilePath | bytes | bytearray | memoryview | IO[bytes] | IO[str] | Mapping[str, Any]


def read_array(array: ArrayLike, options: Mapping[str, Any], registry: Registry) -> Given:
    import numpy as np

    from mazepipe.builtin.loaders.array import ArrayLoader

    try:
        tiles = np.asarray(array)
    except ValueError:
        raise InputError("the rows of the array differ in length") from None
    if tiles.ndim != 2 or not tiles.size:
        raise InputError(f"the array has the shape {tiles.shape}, and a maze has rows and columns")
    if (is_stray := (tiles != 0) & (tiles != 1)).any():
        row, column = np.argwhere(is_stray)[0]
        raise InputError(f"the array holds {tiles.item(row, column)!r} at [{row}, {column}], where 0 or 1 belongs")
    np.save(file := io.BytesIO(), tiles != 0)
    return read_source(file.getvalue(), {**options, "format": ArrayLoader}, registry)


def read_source(source: MazeSource, options: Mapping[str, Any], registry: Registry) -> Given:
    stage: object
    if isinstance(source, str | PathLike):
        with reading(path := as_path("path", source)):
            path.stat()
        stage = {"load": {"path": path, **options}}
    else:
        name = Path(given) if isinstance(given := getattr(source, "name", None), str) else Path()
        content = _content(source)
        chosen = options.get("format") or loader_for_content(content, name, registry)
        stage = load_stage(_LoadFromMemory, {**options, "format": chosen, "path": name, "content": content}, registry)
    contexts: list[Context] = []
    with _without_the_stage(source):
        [maze] = Pipeline({"pipeline": [stage, _Only(tell=contexts.append)]}, seed=0, registry=registry).mazes()
    return Given(maze=maze, notes=tuple(contexts[0].notes), data=contexts[0].data)


def _content(source: Any) -> bytes:
    if isinstance(source, Mapping):
        try:
            return json.dumps(dict(source), default=lambda numbers: numbers.tolist()).encode()
        except (AttributeError, TypeError, ValueError, RecursionError):
            raise InputTypeError("a document can hold only what JSON can, and NumPy's numbers and arrays") from None
    if hasattr(source, "read"):
        try:
            source = source.read()
        except (OSError, ValueError) as error:
            raise ReadError(f"cannot read the open file ({error})", suggestion='open it with "rb"') from error
        source = source.encode(errors="replace") if isinstance(source, str) else source
    words = "a path, bytes, an open file or a dict"
    expect("path", source, bytes | bytearray | memoryview, words, "mazepipe.from_array() takes an array")
    INPUT_BYTES.check(len(content := bytes(source)), "the maze")
    return content


class _LoadFromMemory(Load):
    content: bytes = Field(exclude=True, repr=False)

    def read_bytes(self) -> bytes:
        return self.content

    def open_file(self) -> BinaryIO:
        return io.BytesIO(self.content)


class _Only(Stage):
    """Makes sure that there is just one maze, and tells of its context."""

    name = "only"
    shapes = False
    tell: Callable[[Context], None]

    def check(self, plan: Plan) -> None:
        if plan.maze_count:
            raise InputError(
                f"it holds {plan.maze_count:,} mazes, and a file to load must hold one",
                suggestion="mazepipe.load_all() and a config's `load` stage take them all",
            )

    def run(self, maze: Maze, context: Context) -> Maze:
        self.tell(context)
        return maze


@contextmanager
def _without_the_stage(source: MazeSource) -> Iterator[None]:
    """The caller wrote no config, so problems are told by their file, or by the name of an argument."""
    try:
        yield
    except InputError as error:
        problems = [problem.cause or replace(problem, key=problem.key[3:]) for problem in error.problems]
        file = str(source) if isinstance(source, str | PathLike) else None
        error.holding(each if each.key else replace(each, file=each.file or file) for each in problems)
        raise
