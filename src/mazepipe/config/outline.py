"""A config's structure with its shorthands spelled out, before any option is checked."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from mazepipe.config.source import Problems, Where
from mazepipe.errors import InputError
from mazepipe.extension.kinds import Collector, GridKind, Stage
from mazepipe.extension.plugin import Plugin
from mazepipe.extension.registry import Registry
from mazepipe.extension.stages import DelegatingStage
from mazepipe.options import canonical


@dataclass
class Entry:
    """One stage or collector. Without a plugin, it has already been reported."""

    where: Where
    plugin: type[Plugin] | None = None
    options: dict[str, Any] = field(default_factory=dict)
    id: str | None = None

    def take(self, value: Any, problems: Problems) -> None:
        """Add what a config gives the entry: a mapping of options, or a lone value for the main one."""
        assert self.plugin is not None
        if isinstance(value, Mapping):
            self.options |= plain_keys(value)
        elif isinstance(value, Plugin) and issubclass(self.plugin, DelegatingStage):
            self.options[self.plugin.delegate_key] = value
        elif value is not None and self.plugin.main_option:
            self.options[self.plugin.main_option] = value
        elif value is not None:
            problems.add(self.where, "takes its options by name, as in {option: value}", value)


@dataclass
class Scope:
    """The top level of a config, or one of its sets."""

    where: Where
    values: dict[str, Any]
    grid: dict[str, Any] | None = None
    pipeline: list[Entry] | None = None
    sets: list[Scope] = field(default_factory=list)
    collect: list[Entry] = field(default_factory=list)


def plain_keys(mapping: Mapping[Any, Any]) -> dict[str, Any]:
    return {canonical(key): value for key, value in mapping.items()}


def grid_options(given: Any, where: Where, problems: Problems) -> dict[str, Any] | None:
    if isinstance(given, GridKind):
        return {"kind": type(given), **_given_options(given)}
    if isinstance(given, str):
        return {"kind": given}
    if isinstance(given, Mapping):
        return plain_keys(given)
    if given is not None:
        problems.add(where, "should be a mapping, such as {kind: square, width: 20, height: 20}", given)
    return None


def outline(data: Mapping[str, Any], registry: Registry, problems: Problems, where: Where = ()) -> Scope:
    scope = Scope(where, plain_keys(data))
    scope.grid = grid_options(scope.values.pop("grid", None), (*where, "grid"), problems)
    if "pipeline" in scope.values:
        scope.pipeline = _entries(scope.values.pop("pipeline"), Stage, (*where, "pipeline"), registry, problems)
    if not where:
        scope.collect = _entries(scope.values.pop("collect", None), Collector, ("collect",), registry, problems)
        for place, item in enumerate(_listed(scope.values.pop("sets", None), ("sets",), problems)):
            if isinstance(item, Mapping | str):
                values = {"name": item} if isinstance(item, str) else item
                scope.sets.append(outline(values, registry, problems, ("sets", place)))
            else:
                problems.add(("sets", place), "should be a mapping with a name, such as {name: small}", item)
    return scope


def _listed(given: Any, where: Where, problems: Problems) -> list[Any]:
    if isinstance(given, list | tuple):
        return list(given)
    if given is not None:
        problems.add(where, "should be a list", given, "begin each item with `- `")
    return []


def _entries(given: Any, kind: type[Plugin], where: Where, registry: Registry, problems: Problems) -> list[Entry]:
    items = enumerate(_listed(given, where, problems))
    return [_entry(item, kind, (*where, place), registry, problems) for place, item in items]


def _entry(item: Any, kind: type[Plugin], where: Where, registry: Registry, problems: Problems) -> Entry:
    if isinstance(item, kind):
        return Entry((*where, item.name), type(item), _given_options(item))
    keys = {canonical(item): None} if isinstance(item, str) else plain_keys(item) if isinstance(item, Mapping) else {}
    own_id = keys.pop("id", None)
    if len(keys) != 1:
        hint = f"indent the options of {next(iter(keys))} under it, or put them in braces" if keys else None
        problems.add(where, f"each item should name one {kind.category}", item, hint)
        return Entry(where)
    [(name, value)] = keys.items()
    entry = Entry((*where, name))
    if ":" in name:
        problems.add(where, f"this names no {kind.category}", item, "put a space after the colon")
        return entry
    with problems.at(entry.where):
        entry.plugin = _find(kind, name, registry)
        entry.take(value, problems)
    if (own_id := entry.options.pop("id", own_id)) is not None:
        entry.id = canonical(own_id)
    return entry


def _find(kind: type[Plugin], name: str, registry: Registry) -> type[Plugin]:
    try:
        return registry.find(kind, name)
    except InputError:
        other, its_list = (Collector, "collect") if kind is Stage else (Stage, "pipeline")
        if name in registry.all(other):
            raise InputError(f"this is a {other.category}, so list it under `{its_list}:`") from None
        raise


def _given_options(plugin: Plugin) -> dict[str, Any]:
    options = {name: getattr(plugin, name) for name in plugin.model_fields_set}
    if isinstance(plugin, DelegatingStage):
        options[plugin.delegate_key] = options.pop("delegate")
    return options
