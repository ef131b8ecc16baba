"""Finding plugins: installed packages and single files."""

import hashlib
import os
import sys
import traceback
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path
from types import ModuleType

from mazepipe.errors import PluginError
from mazepipe.extension.hooks import PROJECT
from mazepipe.extension.registry import Origin, Registry
from mazepipe.options import canonical, suggestion
from mazepipe.text import read_file

ONLY_THESE = "MAZEPIPE_PLUGINS"


def load_installed(registry: Registry) -> None:
    """Load each entry point on its own, so that a broken one costs nothing but itself."""
    names = os.environ.get(ONLY_THESE)
    wanted = None if names is None else set(canonical(names).replace(",", " ").split()) - {"none"}
    if wanted == set():
        return
    entries = sorted(metadata.entry_points(group=PROJECT), key=lambda entry: (_package(entry).name, entry.name))
    if wanted:
        entries = _only(entries, wanted, registry)
    for entry in entries:
        origin = _package(entry)
        try:
            registry.add_module(entry.load(), origin)
        except (Exception, SystemExit) as error:
            registry.broken[origin.name] = _reason(error, entry.value.partition(":")[0].partition(".")[0].strip())


def _only(entries: Iterable[metadata.EntryPoint], wanted: set[str], registry: Registry) -> list[metadata.EntryPoint]:
    names = {entry: {canonical(entry.name), canonical(_package(entry).name)} for entry in entries}
    installed = set().union(*names.values())
    for missing in sorted(wanted - installed):
        hint = f"; {suggestion(missing, installed)}" if installed else ""
        registry.broken[missing] = f"{ONLY_THESE} names it, but it is not installed{hint}"
    return [entry for entry, own in names.items() if own & wanted]


def _package(entry: metadata.EntryPoint) -> Origin:
    return Origin(entry.dist.name, entry.dist.version) if entry.dist else Origin(entry.name)


def load_file(registry: Registry, path: Path) -> None:
    load_source(registry, Origin(str(path), source=read_file(path)))


def load_source(registry: Registry, origin: Origin) -> None:
    """Run a plugin file. Its module is named after its content, so that every worker names its classes alike."""
    source = origin.source or b""
    name = f"mazepipe_plugin_{hashlib.sha256(source).hexdigest()[:16]}"
    try:
        if name not in sys.modules:
            module = sys.modules[name] = ModuleType(name)
            module.__file__ = origin.name
            exec(compile(source, origin.name, "exec", dont_inherit=True), module.__dict__)
        registry.add_module(sys.modules[name], origin)
    except (Exception, SystemExit) as error:
        sys.modules.pop(name, None)
        raise PluginError(f"the plugin {origin.name} failed to load: {_reason(error, name)}") from error


def _reason(error: BaseException, package: str) -> str:
    """The error on one line, with the last place in the plugin's own code that it came through."""
    if isinstance(error, PluginError):
        return str(error)
    places = [
        f" ({Path(frame.f_code.co_filename).name}, line {line})"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").partition(".")[0] == package
    ]
    message = " ".join(str(error).split())
    return f"{type(error).__name__}{': ' * bool(message)}{message}{''.join(places[-1:])}"
