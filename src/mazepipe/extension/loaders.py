"""The base classes of loaders."""

from abc import abstractmethod
from typing import ClassVar

from mazepipe.extension.context import Context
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
