"""The plugins that one run can use."""

from __future__ import annotations

import inspect
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import Any, NamedTuple, TypeVar

import pluggy

from mazepipe.errors import InputError, PluginError, expect
from mazepipe.extension import hooks
from mazepipe.extension.grids import GridKind
from mazepipe.extension.layers import Layer
from mazepipe.extension.metrics import Metric, measured
from mazepipe.extension.plugin import Plugin
from mazepipe.extension.registration_checks import check_class, check_hooks
from mazepipe.extension.stage_hooks import StageHooks
from mazepipe.model.grid import Grid
from mazepipe.model.layers import LayerValues
from mazepipe.model.maze import Maze
from mazepipe.model.stats import Stats
from mazepipe.options import canonical, suggestion
from mazepipe.version import VERSION

Kind = TypeVar("Kind", bound=Plugin)


class Origin(NamedTuple):
    """Where plugins came from: an installed package with its version, or a file with its source."""

    name: str
    version: str = ""
    source: bytes | None = None


DIRECT = Origin("this program")
BUILT_IN = Origin("mazepipe", VERSION)

RELEASED_FIRST, ADDED, GIVES_WAY = range(3)
"""Who gets a suffix that several have. Neither installing a plugin nor upgrading may change what a config means."""


@dataclass
class _Entry:
    origin: Origin
    suffixes: tuple[str, ...]
    plugin: type[Plugin] | None = None
    module: str = ""
    """Where to find the plugin, while it has not been imported."""
    gives_way: bool = False

    @property
    def precedence(self) -> int:
        return GIVES_WAY if self.gives_way else RELEASED_FIRST if self.origin is BUILT_IN else ADDED


class Registry:
    """Plugin classes by kind and name, and the hooks around every stage."""

    def __init__(self) -> None:
        self.stage_hooks = StageHooks()
        self.origins: dict[object, Origin] = {}
        """Where each module of hooks came from."""
        self.broken: dict[str, str] = {}
        """Why each installed plugin that failed to load did so."""
        self._entries: dict[tuple[str, str], _Entry] = {}
        self._metrics: dict[type[Metric], Metric] = {}
        self._origin = DIRECT

    def add(self, *plugins: type[Plugin]) -> None:
        """Make plugin classes available under their names."""
        for plugin in plugins:
            check_class(plugin)
            if self._get(plugin, plugin.name) is not plugin:
                self._enter(plugin, plugin.name, _Entry(self._origin, getattr(plugin, "suffixes", ()), plugin))

    def add_lazily(
        self, kind: type[Plugin], name: str, module: str, *, suffixes: Sequence[str] = (), gives_way: bool = False
    ) -> None:
        """Make a plugin available, but import its module only when it is asked for.

        One that `gives_way` leaves its name and its suffixes to any other plugin that wants them.
        """
        self._enter(kind, name, _Entry(self._origin, tuple(suffixes), module=module, gives_way=gives_way))

    def _enter(self, kind: type[Plugin], name: str, entry: _Entry) -> None:
        key = kind.category, canonical(name)
        if (rival := self._entries.get(key)) is None or rival.gives_way:
            self._entries[key] = entry
            self.__dict__.pop("_other_metrics", None)
        elif not entry.gives_way:
            raise PluginError(
                f"the {kind.category} {name!r} is already provided by {rival.origin.name}; "
                "give one of them another `name`, or uninstall one"
            )

    def add_module(self, module: object, origin: Origin = DIRECT) -> None:
        """Take in a module's hooks and call its `mazepipe_register`: all of it or, after an error, none."""
        if module in self.origins:  # as when two entry points name it
            return
        manager = pluggy.PluginManager(hooks.PROJECT)
        manager.add_hookspecs(hooks)
        check_hooks(module, manager)
        manager.register(module)
        before, self._origin = dict(self._entries), origin
        try:
            manager.hook.mazepipe_register(registry=self)
        except BaseException:
            self._entries = before
            raise
        finally:
            self._origin = DIRECT
        self.origins[module] = origin
        self.stage_hooks.add(module, origin.name)

    def names(self, kind: type[Plugin]) -> list[str]:
        """The names of the plugins of one kind, in order. None of them is imported."""
        expect("kind", kind, type(Plugin), "a base class such as mazepipe.Stage")
        return sorted(name for category, name in self._entries if category == kind.category)

    def all(self, kind: type[Kind]) -> dict[str, type[Kind]]:
        """The plugins of one kind, by name, in the order of their names."""
        return {name: plugin for name in self.names(kind) if (plugin := self._get(kind, name))}

    def _get(self, kind: type[Kind], name: object) -> type[Kind] | None:
        if (entry := self._entries.get(key := (kind.category, canonical(name)))) is None:
            return None
        if entry.plugin is None:
            entry.plugin = _imported(entry.module, *key)
        return entry.plugin if issubclass(entry.plugin, kind) else None

    def find(self, kind: type[Kind], name: object) -> type[Kind]:
        """The plugin of that kind and name."""
        expect("kind", kind, type(Plugin), "a base class such as mazepipe.Stage")
        if plugin := self._get(kind, name):
            return plugin
        broken = f" (these plugins failed to load: {', '.join(self.broken)})" if self.broken else ""
        advice = suggestion(name, self.names(kind)) + broken
        raise InputError(f"there is no {kind.category} called {name!r}", suggestion=advice)

    def for_suffix(self, kind: type[Kind], path: str) -> type[Kind]:
        """The renderer or loader whose suffix a path ends in."""
        entries = {name: self._entries[kind.category, name] for name in self.names(kind)}
        fitting = {name: entry for name, entry in entries.items() if path.lower().endswith(entry.suffixes)}
        first = min((entry.precedence for entry in fitting.values()), default=None)
        names = [name for name, entry in fitting.items() if entry.precedence == first]
        if len(names) == 1:
            return self.find(kind, names[0])
        formats = ", ".join(f"{name} ({' '.join(entries[name].suffixes)})" for name in names or entries)
        raise InputError(f"the suffix of {path!r} names {'several formats' if names else 'no format'}: {formats}")

    def precedence(self, plugin: type[Plugin]) -> int:
        entry = self._entries.get((plugin.category, canonical(plugin.name)))
        return entry.precedence if entry else ADDED

    def origin_of(self, plugin: type[Plugin]) -> Origin:
        is_ours = self._get(plugin, plugin.name) is plugin
        return self._entries[plugin.category, canonical(plugin.name)].origin if is_ours else DIRECT

    def hooks_around_stages(self) -> list[tuple[Origin, str]]:
        """Whose hooks see every stage, each with the first line of its docstring."""
        owners = self.stage_hooks.owners
        return [(Origin(owner), (inspect.getdoc(hook) or "").partition("\n")[0]) for hook, owner in owners.items()]

    def lattice(self, description: dict[str, Any]) -> GridKind | None:
        """The grid kind that a document's `grid` object describes, or None if it is not installed."""
        options = dict(description)
        kind = self._get(GridKind, options.pop("kind"))
        return None if kind is None else kind(**options)

    def layer_class(self, name: str) -> type[LayerValues]:
        """The class of a document's layer or, if it is not installed, one that only holds the values."""
        return self._get(Layer, name) or LayerValues

    def grid(self, kind: str, blocked: bytes | None = None, **options: Any) -> Grid:
        """A grid of a registered kind. `blocked` has one byte a cell, 1 for a cell that is taken out."""
        return Grid(self.find(GridKind, kind)(**options), blocked)

    def measure(self, maze: Maze, metric: str) -> float | None:
        """One metric of a maze, by its name."""
        expect("maze", maze, Maze, "a Maze")
        if (plugin := self.find(Metric, metric)) not in self._metrics:
            self._metrics[plugin] = plugin()
        return measured(self._metrics[plugin], maze)

    def statistics(self, maze: Maze) -> dict[str, Any]:
        """What a maze's document has under `stats`: `maze.stats`, and every other metric."""
        statistics = maze.stats._asdict()
        for name in self._other_metrics:
            statistics[name] = self.measure(maze, name)
        return statistics

    @cached_property
    def _other_metrics(self) -> list[str]:
        """The names of the metrics that `maze.stats` does not hold already."""
        origins = {name: self._entries[Metric.category, name].origin for name in self.names(Metric)}
        return [name for name, origin in origins.items() if origin is not BUILT_IN or name not in Stats._fields]


def _imported(module: str, category: str, name: str) -> type[Plugin]:
    for member in vars(import_module(module)).values():
        is_plugin = isinstance(member, type) and issubclass(member, Plugin) and "name" in vars(member)
        if is_plugin and (member.category, canonical(member.name)) == (category, name):
            return member  # type: ignore[no-any-return]
    raise PluginError(f"the module {module} has no {category} called {name!r}")
