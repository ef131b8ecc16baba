"""The registry that a run starts from."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from mazepipe.builtin import catalog
from mazepipe.extension.discovery import load_file, load_installed
from mazepipe.extension.registry import BUILT_IN, Registry


def load_plugins(
    files: Iterable[str | PathLike[str]] | str | PathLike[str] = (), *, installed: bool = True
) -> Registry:
    """A new registry with the built-in plugins, the installed ones, and those in these Python files."""
    registry = Registry()
    registry.add_module(catalog, BUILT_IN)
    if installed:
        load_installed(registry)
    for file in [files] if isinstance(files, str | PathLike) else files:
        load_file(registry, Path(file))
    return registry
