"""`--set KEY=VALUE`: changing one value of a config from outside."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from mazepipe.config.outline import Entry, Scope, grid_options, plain_keys
from mazepipe.config.source import Place, Problems, Where
from mazepipe.config.yaml_reader import NULLS, parse
from mazepipe.errors import InputError
from mazepipe.options import canonical, suggestion

FLAG = "--set"
TOP_KEYS = ("seed", "count", "unique", "exclude", "max_attempts", "grow")
SET_KEYS = ("count", "grow")


def parse_assignment(assignment: str) -> tuple[str, Any]:
    """A key and its value. Lists and mappings are YAML; anything else is text, so `#ff0000` needs no quotes."""
    key, equals, text = assignment.partition("=")
    if not equals or not key.strip():
        raise InputError(f"{FLAG} takes KEY=VALUE, as in grid.width=30; got {assignment!r}")
    if (text := text.strip()).startswith(("[", "{", '"', "'")):
        with suppress(InputError):
            return key.strip(), parse(text)[0]
    return key.strip(), None if text in NULLS else text


def apply_overrides(top: Scope, overrides: Mapping[str, Any], problems: Problems) -> None:
    """A value of None takes the key out, which brings its default back."""
    # A set starts from the top level's values, so those change first, whatever the order given.
    for key, value in sorted(overrides.items(), key=lambda item: canonical(item[0]).startswith("sets.")):
        try:
            where = _apply(top, canonical(key).split("."), value, problems)
        except InputError as error:
            problems.found += error.changed(key=tuple(str(key).split(".")), is_override=True).problems
        else:
            problems.places = {place: line for place, line in problems.places.items() if place[: len(where)] != where}
            problems.places[where] = Place(is_override=key != "seed")  # a seed has its own flag and argument too


def _apply(top: Scope, keys: list[str], value: Any, problems: Problems) -> Where:
    scope = top
    if keys[0] == "sets":
        scope, keys = _find_set(top, keys), keys[2:]
    head, *rest = keys[1:] if keys[0] in ("pipeline", "collect") and keys[1:] else keys
    if scope is top and top.sets and all(_has_its_own(each, head) for each in top.sets):
        example = ".".join(["sets", str(top.sets[0].values.get("name")), head, *rest])
        raise InputError(
            f"every set has its own {head}, so this changes nothing", suggestion=f"name the set, as in {example}"
        )
    if head in (TOP_KEYS if scope is top else SET_KEYS):
        _put(scope.values, [head, *rest], value)
        return (*scope.where, head, *rest)
    if head == "theme" and scope is top and not _has_entry(top, head):
        if rest and isinstance(name := top.values.get(head), str):
            top.values[head] = {"base": name}
        _put(top.values, [head, *rest], value)
        return (head, *rest)
    if head == "grid":
        if rest:
            scope.grid = dict((top.grid if scope.grid is None else scope.grid) or {})
            _put(scope.grid, rest, value)
        else:
            scope.grid = grid_options(value, (*scope.where, "grid"), problems)
        return (*scope.where, "grid", *rest)
    entry = _find_entry(top, scope, head)
    if rest:
        _put(entry.options, rest, value)
    else:
        if value is None or isinstance(value, Mapping):
            entry.options.clear()
        entry.take(value, problems)
    return (*entry.where, *rest)


def _has_entry(top: Scope, name: str) -> bool:
    """Whether a stage or collector goes by that name, as one could before it was a key of ours."""
    entries = [entry for scope in (top, *top.sets) for entry in scope.pipeline or ()] + top.collect
    return any(name in (entry.id, entry.where[-1]) for entry in entries)


def _has_its_own(scope: Scope, key: str) -> bool:
    if key == "grid":
        return scope.grid is not None
    return key in SET_KEYS and scope.values.get(key) is not None


def _find_set(top: Scope, keys: list[str]) -> Scope:
    sets = {canonical(scope.values.get("name")): scope for scope in top.sets}
    if len(keys) < 3:
        raise InputError("name a set and one of its keys, as in sets.small.count")
    if keys[1] not in sets:
        raise InputError(f"there is no set called {keys[1]!r}", suggestion=suggestion(keys[1], sets))
    return sets[keys[1]]


def _find_entry(top: Scope, scope: Scope, name: str) -> Entry:
    if scope is top:
        is_inherited = not top.sets or any(each.pipeline is None for each in top.sets)
        in_use = [top, *top.sets] if is_inherited else top.sets
        entries = [entry for each in in_use for entry in each.pipeline or ()] + top.collect
    else:
        if scope.pipeline is None:
            scope.pipeline = [replace(entry, options=dict(entry.options)) for entry in top.pipeline or ()]
        entries = scope.pipeline
    entries = [entry for entry in entries if entry.plugin]
    fitting = [entry for entry in entries if name in (entry.id, entry.where[-1])]
    if len(fitting) > 1:
        in_several_sets = len({entry.where[:-2] for entry in fitting}) > 1
        by_set = f", or go by sets.NAME.{name}" * in_several_sets
        raise InputError(
            f"{name} fits {len(fitting)} stages", suggestion=f"give the one you mean an `id:` in the config{by_set}"
        )
    if not fitting:
        names = {str(each) for entry in entries for each in (entry.id, entry.where[-1]) if each}
        raise InputError(
            f"{name} fits no key or stage of the config",
            suggestion=suggestion(name, {*names, *TOP_KEYS, "grid", "theme"}),
        )
    return fitting[0]


def _put(options: dict[str, Any], keys: list[str], value: Any) -> None:
    for key in keys[:-1]:
        inner = options.get(key)
        options[key] = plain_keys(inner) if isinstance(inner, Mapping) else {}
        options = options[key]
    if value is None:
        options.pop(keys[-1], None)
    else:
        options[keys[-1]] = value
