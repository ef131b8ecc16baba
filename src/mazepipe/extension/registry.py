"""The plugins that one run can use. There is no global registry."""

from __future__ import annotations

import inspect
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any, NamedTuple, TypeVar

import pluggy

from mazepipe.errors import InputError, PluginError
from mazepipe.extension import hooks
from mazepipe.extension.guarding import guard, runs_the_stage
from mazepipe.extension.kinds import GridKind, Stage
from mazepipe.extension.plugin import Plugin
from mazepipe.extension.registration_checks import vet_class, vet_hooks
from mazepipe.model.grid import Grid
from mazepipe.options import canonical, suggestion

Kind = TypeVar("Kind", bound=Plugin)


class Origin(NamedTuple):
    """Where plugins came from: an installed package with its version, or a file with its source."""

    name: str
    version: str = ""
    source: bytes | None = None


DIRECT = Origin("this program")


class Registry:
    """Plugin classes by kind and name, and the hooks around every stage."""

    def __init__(self) -> None:
        self.manager = pluggy.PluginManager(hooks.PROJECT)
        self.manager.add_hookspecs(hooks)
        self.origins: dict[object, Origin] = {}
        """Where each module of hooks came from."""
        self.broken: dict[str, str] = {}
        """Why each installed plugin that failed to load did so."""
        self._plugins: dict[tuple[str, str], tuple[type[Plugin], Origin]] = {}
        self._on_demand: dict[tuple[str, str], tuple[Callable[[], type[Plugin] | None], Origin]] = {}
        self._origin = DIRECT

    def add(self, *plugins: type[Plugin]) -> None:
        """Make plugin classes available under their names."""
        for plugin in plugins:
            vet_class(plugin)
            key = (plugin.category, canonical(plugin.name))
            rival, origin = self._entry(*key) or self._plugins.setdefault(key, (plugin, self._origin))
            if rival is not plugin:
                raise PluginError(
                    f"{plugin.label()} is already provided by {origin.name}; "
                    "give one of them another `name`, or uninstall one"
                )

    def _add_on_demand(self, kind: type[Plugin], name: str, load: Callable[[], type[Plugin] | None]) -> None:
        """Put off `add` until the name is asked for. Making a pydantic class is slow, and a run uses few of them."""
        self._on_demand[kind.category, name] = load, self._origin

    def _entry(self, category: str, name: str) -> tuple[type[Plugin], Origin] | None:
        key = (category, name)
        if key not in self._plugins and key in self._on_demand:
            load, origin = self._on_demand[key]
            if plugin := load():
                vet_class(plugin)
                self._plugins[key] = plugin, origin
        return self._plugins.get(key)

    def add_module(self, module: ModuleType | object, origin: Origin = DIRECT) -> None:
        """Take in a module's hooks and call its `mazepipe_register`: all of it or, after an error, none."""
        if module in self.origins:  # as when two entry points name it
            return
        vet_hooks(module, self.manager)
        with self._all_or_nothing(module, origin):
            self.manager.register(module, name=f"{origin.name}:{id(module)}")
            others = [other for other in self.manager.get_plugins() if other is not module]
            self.manager.subset_hook_caller("mazepipe_register", others)(registry=self)
        self.origins[module] = origin
        for hook in self.manager.hook.mazepipe_run_stage.get_hookimpls():
            if hook.plugin is module:
                guard(hook, self._hook_of(module))

    def _hook_of(self, *modules: object) -> str:
        return f"the mazepipe_run_stage hook of {' or '.join(self.origins[module].name for module in modules)}"

    @contextmanager
    def _all_or_nothing(self, module: object, origin: Origin) -> Iterator[None]:
        before, self._origin = dict(self._plugins), origin
        try:
            yield
        except BaseException:
            self._plugins = before
            if self.manager.is_registered(module):
                self.manager.unregister(module)
            raise
        finally:
            self._origin = DIRECT

    def all(self, kind: type[Kind]) -> dict[str, type[Kind]]:
        """The plugins of one kind, by name, in the order of their names."""
        names = sorted({name for category, name in (*self._plugins, *self._on_demand) if category == kind.category})
        return {name: plugin for name in names if (plugin := self._get(kind, name))}

    def _get(self, kind: type[Kind], name: object) -> type[Kind] | None:
        plugin, _ = self._entry(kind.category, canonical(name)) or (None, None)
        return plugin if plugin and issubclass(plugin, kind) else None

    def find(self, kind: type[Kind], name: object) -> type[Kind]:
        """The plugin of that kind and name."""
        if plugin := self._get(kind, name):
            return plugin
        broken = f" (these plugins failed to load: {', '.join(self.broken)})" if self.broken else ""
        raise InputError(f"there is no {kind.category} called {name!r}; {suggestion(name, self.all(kind))}{broken}")

    def origin_of(self, plugin: type[Plugin]) -> Origin:
        _, origin = self._entry(plugin.category, canonical(plugin.name)) or (None, DIRECT)
        return origin

    def hooks_around_stages(self) -> list[tuple[Origin, str]]:
        """Whose hooks see every stage, each with the first line of its docstring."""
        return [
            (self.origins[hook.plugin], (inspect.getdoc(hook.function) or "").partition("\n")[0])
            for hook in self.manager.hook.mazepipe_run_stage.get_hookimpls()
            if not runs_the_stage(hook)
        ]

    def culprit(self, error: BaseException, stage: Stage) -> str:
        """Who to name for an error out of `mazepipe_run_stage`: the stage, or a hook around it."""
        frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
        every_hook = self.manager.hook.mazepipe_run_stage.get_hookimpls()
        by_code = {getattr(inspect.unwrap(hook.function), "__code__", None): hook for hook in every_hook}
        passed = [by_code[frame.f_code] for frame in frames if frame.f_code in by_code]
        suspects = [hook.plugin for hook in passed[-1:] or every_hook if not runs_the_stage(hook)]
        return self._hook_of(*suspects) if suspects else stage.owner()

    def lattice(self, description: dict[str, Any]) -> GridKind | None:
        """The grid kind that a document's `grid` object describes, or None if it is not installed."""
        options = dict(description)
        kind = self._get(GridKind, options.pop("kind"))
        return None if kind is None else kind(**options)

    def grid(self, kind: str, blocked: bytes | None = None, **options: Any) -> Grid:
        """A grid of a registered kind. `blocked` has one byte a cell, 1 for a cell that is taken out."""
        return Grid(self.find(GridKind, kind)(**options), blocked)
