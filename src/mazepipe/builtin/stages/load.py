from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import AbstractContextManager, closing, nullcontext
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO, Literal

from pydantic import Field, InstanceOf, PrivateAttr

from mazepipe import (
    CollectionLoader,
    Context,
    DelegatingStage,
    GivenEnds,
    InputError,
    InputPath,
    Loader,
    LoadRequest,
    Maze,
    Plan,
    Registry,
)
from mazepipe.errors import in_file
from mazepipe.formats.collection import Cursor
from mazepipe.formats.loader_choice import loader_for
from mazepipe.formats.loading import as_requested, load_with
from mazepipe.text import read_file, reading

Loaded = tuple[Maze, Context]
"""A maze, and the context in which its loader left notes and data."""


class Load(GivenEnds, DelegatingStage):
    """Read a maze from a file, in place of `grid` and `generate`.

    The format follows the file's content and suffix. Each end is the one given here, else the one marked in the
    file (S; E, F or G), else a gap in the border: of two gaps, the first in reading order is the start.
    A JSONL, NPZ or Parquet file gives each of its mazes in turn.
    """

    name = "load"
    main_option = "path"
    delegate_key = "format"
    delegate_kind = Loader

    delegate: InstanceOf[Loader] = Field(exclude=True)
    path: InputPath = Field(description="The file: absolute, or relative to the config.")
    unit: Literal["cell", "tile"] | None = Field(
        None, description="cell: walls lie between cells. tile: walls fill squares. By default, as the file has it."
    )

    _first: Loaded | None = PrivateAttr(None)
    _count: int = PrivateAttr(0)
    _cursor: Cursor[Callable[[], Loaded]] | None = PrivateAttr(None)

    @classmethod
    def infer_delegate(cls, options: Mapping[str, Any], registry: Registry, folder: Path) -> type[Loader]:
        if not isinstance(path := options.get("path"), str | PathLike):
            raise InputError("give the path of the file to load")
        return loader_for(folder / path, registry)

    def check(self, plan: Plan) -> None:
        # Reading now lets the later stages be checked against the real grid and ends.
        if self._first is None:
            with closing(self._entries(plan.registry)) as entries:
                if (entry := next(entries, None)) is None:
                    raise InputError("the file holds no maze", file=self.path)
                self._first, self._count = entry(), 1 + sum(1 for _ in entries)
        plan.begin_with(self._first[0])
        if self._count > 1:
            plan.maze_count = self._count

    def run(self, maze: Maze, context: Context) -> Maze:
        if self._first is None:
            self.check(Plan(maze.grid, context.registry))
        if self._count > 1 and context.index > 1:
            self._cursor = self._cursor or Cursor(partial(self._entries, context.registry))
            maze, left = self._cursor.at(context.index)()
        else:
            assert self._first is not None
            maze, left = self._first
        context.notes += left.notes
        context.data |= left.data
        return maze

    def mazes(self, registry: Registry) -> Iterator[Maze]:
        return (entry()[0] for entry in self._entries(registry))

    def read_bytes(self) -> bytes:
        return read_file(self.path)

    def open_file(self) -> BinaryIO:
        with reading(self.path):
            if self.path.is_fifo():
                raise InputError("it is a pipe, and a file of many mazes is read more than once")
            return self.path.open("rb")

    def _entries(self, registry: Registry) -> Generator[Callable[[], Loaded], None, None]:
        loader, request = self.delegate, LoadRequest(unit=self.unit, start=self.start, goal=self.goal, goals=self.goals)

        def only(context: Context) -> Maze:
            return load_with(loader, self.read_bytes(), request, context)

        def one_of_many(entry: Callable[[], Maze], context: Context) -> Maze:
            return as_requested(entry(), request, f"a file in the format {loader.name}", context, seeks_ends=False)

        def loaded(read: Callable[[Context], Maze]) -> Loaded:
            with self._naming_the_file():
                return read(context := Context(registry)), context

        if not isinstance(loader, CollectionLoader):
            yield partial(loaded, only)
            return
        with self._naming_the_file(), self.open_file() as file:
            for entry in loader.entries(file, Context(registry)):
                yield partial(loaded, partial(one_of_many, entry))

    def _naming_the_file(self) -> AbstractContextManager[None]:
        return in_file(self.path) if self.path.name else nullcontext()
