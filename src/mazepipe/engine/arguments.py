"""Checks of what a program passes to the Python API."""

from numbers import Integral
from os import PathLike, fspath
from pathlib import Path

from mazepipe.errors import InputError, expect

FilePath = str | PathLike[str]


def whole_number_in(name: str, value: int, least: int, most: int) -> int:
    expect(name, value, Integral, "a whole number")
    if not least <= value <= most:
        raise InputError(f"should be from {least} to {most}, not {value}", key=(name,))
    return int(value)


def as_path(name: str, value: FilePath, words: str = "a path") -> Path:
    expect(name, fspath(value) if isinstance(value, PathLike) else value, str, words)
    if "\0" in fspath(value):
        raise InputError("a path cannot hold a null character", key=(name,))
    return Path(value)
