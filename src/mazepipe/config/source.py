"""A config as it was written, and the problems found in it, each with its place."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from mazepipe.errors import InputError, Key, Problem
from mazepipe.option_problems import NO_VALUE, shown
from mazepipe.options import canonical

Where = Key


class Place(NamedTuple):
    """Where a value was given."""

    file: str | None = None
    line: int | None = None
    is_override: bool = False


@dataclass
class Source:
    data: Mapping[str, Any]
    name: str = ""
    folder: Path = Path()
    places: dict[Where, Place] = field(default_factory=dict)


class Problems:
    """Collects every mistake in a config, so that all are reported in one go."""

    def __init__(self, source: Source) -> None:
        self.places = {(): Place(source.name or None), **source.places}
        self.found: list[Problem] = []

    def add(self, where: Where, message: str, value: Any = NO_VALUE, suggestion: str | None = None) -> None:
        self.note(where, Problem(message, suggestion, value=shown(value)))

    def note(self, where: Where, problem: Problem) -> None:
        problem = problem.under(where)
        known = tuple(canonical(part) if isinstance(part, str) else part for part in problem.key)
        prefixes = (known[:length] for length in range(len(known), -1, -1))
        place = next(self.places[prefix] for prefix in prefixes if prefix in self.places)
        self.found.append(replace(problem, **place._asdict()))

    @contextmanager
    def at(self, where: Where) -> Iterator[None]:
        """Note an InputError from the block, and carry on after it."""
        try:
            yield
        except InputError as error:
            for problem in error.problems:
                self.note(where, problem)

    def raise_any(self) -> None:
        if self.found:
            raise InputError().holding(sorted(dict.fromkeys(self.found), key=lambda problem: problem.line or 0))
