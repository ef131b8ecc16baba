"""The plugins that one run can use. There is no global registry."""

from __future__ import annotations

import inspect
import re
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any, NamedTuple, TypeVar

import pluggy

from mazepipe.errors import InputError, PluginError
from mazepipe.extension import hooks
from mazepipe.extension.kinds import KINDS, GridKind, Stage
from mazepipe.extension.plugin import Plugin
from mazepipe.model.grid import Grid
from mazepipe.options import canonical, suggestion

Kind = TypeVar("Kind", bound=Plugin)

HOOK_NAMES = ("mazepipe_register", "mazepipe_run_stage")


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
        self._origin = DIRECT

    def add(self, *plugins: type[Plugin]) -> None:
        """Make plugin classes available under their names."""
        for plugin in plugins:
            _check_class(plugin)
            key = (plugin.category, canonical(plugin.name))
            rival, origin = self._plugins.setdefault(key, (plugin, self._origin))
            if rival is not plugin:
                raise PluginError(
                    f"{plugin.label()} is already provided by {origin.name}; "
                    "give one of them another `name`, or uninstall one"
                )

    def add_module(self, module: ModuleType | object, origin: Origin = DIRECT) -> None:
        """Take in a module's hooks and call its `mazepipe_register`: all of it or, after an error, none."""
        self._check_hooks(module)
        with self._all_or_nothing(module, origin):
            self.manager.register(module, name=f"{origin.name}:{id(module)}")
            others = [other for other in self.manager.get_plugins() if other is not module]
            self.manager.subset_hook_caller("mazepipe_register", others)(registry=self)
        self.origins[module] = origin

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

    def _check_hooks(self, module: object) -> None:
        marked = [name for name in dir(module) if self.manager.parse_hookimpl_opts(module, name) is not None]
        for name in dir(module):
            if name in HOOK_NAMES and name not in marked:
                raise PluginError(f"{name} is not marked as a hook; put @mazepipe.hookimpl above it")
            looks_like_hook = name.startswith("mazepipe_") and inspect.isroutine(getattr(module, name))
            options = self.manager.parse_hookimpl_opts(module, name)
            hook = (options.get("specname") if options else None) or name
            if (options or looks_like_hook) and hook not in HOOK_NAMES:
                raise PluginError(f"there is no hook called {hook}; {suggestion(hook, HOOK_NAMES)}")
        if not marked:
            raise PluginError(
                "it has no hook; add `def mazepipe_register(registry)` under @mazepipe.hookimpl, "
                "and call registry.add(YourClass) there"
            )

    def all(self, kind: type[Kind]) -> dict[str, type[Kind]]:
        """The plugins of one kind, by name, in the order of their names."""
        return {name: plugin for (_, name), (plugin, _) in sorted(self._plugins.items()) if issubclass(plugin, kind)}

    def find(self, kind: type[Kind], name: object) -> type[Kind]:
        """The plugin of that kind and name."""
        plugin, _ = self._plugins.get((kind.category, canonical(name)), (None, None))
        if plugin is not None and issubclass(plugin, kind):
            return plugin
        broken = f" (these plugins failed to load: {', '.join(self.broken)})" if self.broken else ""
        raise InputError(f"there is no {kind.category} called {name!r}; {suggestion(name, self.all(kind))}{broken}")

    def origin_of(self, plugin: type[Plugin]) -> Origin:
        return self._plugins.get((plugin.category, canonical(plugin.name)), (None, DIRECT))[1]

    def culprit(self, error: BaseException, stage: Stage) -> str:
        """Who to name for an error out of `mazepipe_run_stage`: the stage, unless a hook around it is at fault."""
        hooks_around = self.manager.hook.mazepipe_run_stage.get_hookimpls()
        if len(hooks_around) == 1:
            return stage.owner()
        names = ", ".join(self.origins[hook.plugin].name for hook in hooks_around[1:])
        frames = [frame.f_code for frame, _ in traceback.walk_tb(error.__traceback__)]
        if type(stage).run.__code__ in frames:
            return stage.owner()
        return f"{stage.label()}, or the mazepipe_run_stage hook of {names} around it (does it `return`?),"

    def lattice(self, description: dict[str, Any]) -> GridKind | None:
        """The grid kind that a document's `grid` object describes, or None if it is not installed."""
        options = dict(description)
        kind = self.all(GridKind).get(canonical(options.pop("kind")))
        return None if kind is None else kind(**options)

    def grid(self, kind: str, blocked: bytes | None = None, **options: Any) -> Grid:
        """A grid of a registered kind. `blocked` has one byte a cell, 1 for a cell that is taken out."""
        return Grid(self.find(GridKind, kind)(**options), blocked)


def _check_class(plugin: type[Plugin]) -> None:
    if not (isinstance(plugin, type) and issubclass(plugin, KINDS)):
        bases = ", ".join(kind.__name__ for kind in KINDS)
        raise PluginError(f"registry.add() takes a class, not an instance, based on one of {bases}; got {plugin!r}")
    if not re.fullmatch(r"[A-Za-z][\w-]*", str(getattr(plugin, "name", "")), re.ASCII):
        raise PluginError(f'{plugin.__name__} needs a name of letters, digits and underscores, as in name = "comb"')
    if missing := sorted(plugin.__abstractmethods__):
        raise PluginError(f"{plugin.label()} must define {', '.join(missing)}()")
    if reserved := sorted(plugin.reserved_keys.intersection(map(canonical, plugin.model_fields))):
        raise PluginError(f"{plugin.label()} has the option {reserved[0]!r}, a key that mazepipe reads; rename it")
