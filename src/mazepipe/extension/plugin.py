"""What all kinds of plugin have in common."""

import inspect
from collections.abc import Iterable
from itertools import zip_longest
from pathlib import Path
from typing import Any, BinaryIO, ClassVar

from mazepipe.options import Options

BYTE_ORDER_MARK = b"\xef\xbb\xbf"


class Plugin(Options):
    """A small frozen pydantic model: its fields are its options, and its docstring is its help."""

    name: ClassVar[str]
    """What a config calls it."""
    category: ClassVar[str]
    main_option: ClassVar[str | None] = None
    """The option that a lone value sets, as in `- solve: bfs`."""
    reserved_keys: ClassVar[frozenset[str]] = frozenset({"algorithm", "kind", "format", "path", "id"})

    @classmethod
    def label(cls) -> str:
        return f"the {cls.category} {cls.name!r}"

    def owner(self) -> str:
        """Who is named when this fails."""
        return self.label()

    @classmethod
    def help(cls) -> str:
        return inspect.cleandoc(cls.__doc__ or "")

    @classmethod
    def summary(cls) -> str:
        return cls.help().partition("\n")[0]


def recorded_options(plugin: Plugin) -> dict[str, Any]:
    """The options that were set, in a fixed order, and without paths, which differ between machines."""
    paths = {name for name, value in plugin if isinstance(value, Path)}
    return dict(sorted(plugin.model_dump(mode="json", exclude_unset=True, exclude=paths, fallback=str).items()))


class Claim:
    """The default of a flag that a plugin may set as a plain attribute, a property or an option.

    An inherited property would win over an option of the same name, and pydantic warns of an inherited value.
    This gives way to all three, and the class does not appear to have it. Annotate it as ClassVar[Any],
    which type checkers let a property override.
    """

    def __init__(self, default: bool) -> None:
        self.default = default

    def __get__(self, instance: object, owner: type) -> bool:
        if instance is None:
            raise AttributeError("a claim may depend on the options, so ask an instance")
        return self.default


class FileMaker(Plugin):
    """A plugin whose results are files."""

    def compare(self, stored: BinaryIO, fresh: BinaryIO) -> str | None:
        """For `--check`: how the stored file differs from the one made now, or None if it does not."""
        return compare_lines(stored, fresh)


def compare_lines(stored: Iterable[bytes], fresh: Iterable[bytes]) -> str | None:
    """Compare two texts, whatever their line ends."""
    for number, (old, new) in enumerate(zip_longest(stored, fresh), 1):
        if old is None or new is None:
            return f"it {'ends before' if old is None else 'should end before'} line {number}"
        if old.rstrip(b"\r\n").removeprefix(BYTE_ORDER_MARK) != new.rstrip(b"\r\n").removeprefix(BYTE_ORDER_MARK):
            return f"line {number} differs"
    return None
