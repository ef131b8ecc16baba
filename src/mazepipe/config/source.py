"""A config as it was written, and the problems found in it, each with its place."""

from __future__ import annotations

import reprlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mazepipe.errors import InputError
from mazepipe.options import canonical

Where = tuple[str | int, ...]
"""The keys and list positions that lead to a value."""

MOST_SHOWN = 30
NO_VALUE: Any = object()


@dataclass
class Source:
    data: Mapping[str, Any]
    name: str = ""
    folder: Path = Path()
    places: dict[Where, str] = field(default_factory=dict)
    """Where each value was given, such as `maze.yaml:3` or `--set`."""


class Problems:
    """Collects every mistake in a config, so that all are reported in one go."""

    def __init__(self, source: Source) -> None:
        self.name = source.name
        self.places = dict(source.places)
        self.found: dict[str, int] = {}
        self.count = 0

    def add(self, where: Where, message: str, value: Any = NO_VALUE) -> None:
        known = tuple(canonical(key) if isinstance(key, str) else key for key in where)
        prefixes = (known[:length] for length in range(len(known), -1, -1))
        place = next((self.places[prefix] for prefix in prefixes if prefix in self.places), self.name)
        # Keys are shown as --set takes them.
        keys = [key for key in where if isinstance(key, str)]
        key = ".".join([key for key in keys if key not in ("pipeline", "collect", "sets")] or keys)
        subject = key if value is NO_VALUE else f"{key} = {_shown(value)}"
        line = place.rpartition(":")[2]
        self.found[": ".join(filter(None, [place, subject, message]))] = int(line) if line.isdecimal() else 0
        self.count += 1

    @contextmanager
    def at(self, where: Where) -> Iterator[None]:
        """Note an InputError from the block, and carry on after it."""
        try:
            yield
        except InputError as error:
            self.add(where, str(error))

    def raise_any(self) -> None:
        lines = sorted(self.found, key=self.found.__getitem__)
        if len(lines) == 1:
            raise InputError(lines[0])
        if lines:
            more = [f"and {len(lines) - MOST_SHOWN} more"] * (len(lines) > MOST_SHOWN)
            raise InputError("\n  ".join([f"{len(lines)} problems:", *lines[:MOST_SHOWN], *more]))


def _shown(value: Any) -> str:
    if isinstance(value, str):
        return value if value.isprintable() and 0 < len(value) <= 80 else reprlib.repr(value)
    return "nothing" if value is None else reprlib.repr(value).replace("'", "")
