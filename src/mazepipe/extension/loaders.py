"""The base classes of loaders."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from io import BytesIO
from typing import BinaryIO, ClassVar, Literal

from mazepipe.errors import InputError
from mazepipe.extension.context import Context
from mazepipe.extension.ends import GivenEnds
from mazepipe.extension.plugin import Plugin
from mazepipe.model.maze import Maze


class Loader(Plugin):
    """A reader of one format of maze files."""

    category = "loader"
    reserved_keys = Plugin.reserved_keys | {"unit", "start", "goal", "goals"}
    suffixes: ClassVar[tuple[str, ...]] = ()
    """The file endings that suggest this format, such as (".maz",)."""

    @classmethod
    def recognizes(cls, data: bytes) -> bool:
        """Whether a file's content looks like this format, whatever its name."""
        return False

    @abstractmethod
    def load(self, data: bytes, context: Context) -> Maze:
        """The maze in a file. Raise `InputError`, with the line and column, for a file that holds none."""


class LoadRequest(GivenEnds):
    """What the user asked of a file: its `unit`, `start`, and `goal` or `goals`. Each may be missing."""

    unit: Literal["cell", "tile"] | None = None


class GuidedLoader(Loader):
    """A loader that applies the user's unit and ends itself, since they change how it reads the file."""

    @abstractmethod
    def load_as(self, data: bytes, request: LoadRequest, context: Context) -> Maze:
        """The finished maze. The `load` stage changes neither its unit nor its ends."""

    def load(self, data: bytes, context: Context) -> Maze:
        return self.load_as(data, LoadRequest(), context)


class CollectionLoader(Loader):
    """A reader of files that hold many mazes. It is chosen by its suffix, and its file is never read whole."""

    @abstractmethod
    def entries(self, file: BinaryIO, context: Context) -> Iterator[Callable[[], Maze]]:
        """For each maze in order, a function that makes it. Counting and skipping mazes calls none of them."""

    def load(self, data: bytes, context: Context) -> Maze:
        if len(entries := list(self.entries(BytesIO(data), context))) != 1:
            raise InputError(f"it holds {len(entries):,} mazes, and a file to load must hold one")
        return entries[0]()
