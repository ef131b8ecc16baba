"""The registry that a run starts from."""

from collections.abc import Iterable

from mazepipe.builtin import catalog
from mazepipe.engine.arguments import FilePath, as_path
from mazepipe.errors import expect
from mazepipe.extension.discovery import load_file, load_installed
from mazepipe.extension.registry import BUILT_IN, Registry


def load_plugins(files: Iterable[FilePath] | FilePath = (), *, installed: bool = True) -> Registry:
    """A new registry with the built-in plugins, the installed ones, and those in these Python files."""
    registry = Registry()
    registry.add_module(catalog, BUILT_IN)
    if installed:
        load_installed(registry)
    for file in files if isinstance(files, Iterable) and not isinstance(files, str) else [files]:
        load_file(registry, as_path("files", file, "paths"))
    return registry


def registry_or_default(registry: Registry | None) -> Registry:
    expect("registry", registry, Registry | None, "a Registry", "mazepipe.load_plugins() makes one")
    return registry or load_plugins()
