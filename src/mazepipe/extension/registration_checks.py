"""Mistakes in a plugin that can be seen as it registers. Each message says what to do."""

import inspect
import re

import pluggy
from pydantic import PydanticUserError

from mazepipe.errors import PluginError
from mazepipe.extension import hooks
from mazepipe.extension.plugin import Plugin
from mazepipe.options import canonical, suggestion

HOOK_NAMES = ("mazepipe_register", "mazepipe_run_stage")
READ_FROM_THE_CLASS = ("name", "main_option", "suffixes")
CLAIMS = ("perfect", "shortest", "shapes", "sets_ends")
COLUMNS = ("set", "index", "grid", "cells", "solvable", "difficulty_version")
"""What a row of statistics holds beside the metrics."""


def check_class(plugin: type[Plugin]) -> None:
    if not (isinstance(plugin, type) and issubclass(plugin, Plugin) and hasattr(plugin, "category")):
        raise PluginError(
            f"registry.add() takes a class, not an instance, with a base such as mazepipe.Generator; got {plugin!r}"
        )
    for attribute in READ_FROM_THE_CLASS:
        if attribute in plugin.model_fields and attribute in plugin.__class_vars__:
            raise PluginError(f"in {plugin.__name__}, an annotation makes `{attribute}` an option; leave it off")
    if not re.fullmatch(r"[A-Za-z][\w-]*", str(getattr(plugin, "name", "")), re.ASCII):
        raise PluginError(f'{plugin.__name__} needs a name of letters, digits and underscores, as in name = "comb"')
    if fault := _fault_in_members(plugin):
        raise PluginError(f"{plugin.label()} {fault}")
    _build_validator(plugin)


def _fault_in_members(plugin: type[Plugin]) -> str | None:
    if missing := sorted(plugin.__abstractmethods__):
        return f"must define {', '.join(f'{method}()' for method in missing)}"
    if reserved := sorted(plugin.reserved_keys.intersection(map(canonical, plugin.model_fields))):
        return f"has the option {reserved[0]!r}, a key that mazepipe reads; rename it"
    for claim in plugin.__class_vars__.intersection(CLAIMS):
        if inspect.isroutine(getattr(plugin, claim, None)) and callable(getattr(plugin, claim)):
            return f"has the method {claim}(), which would always count as true; put @property above it"
    suffixes = getattr(plugin, "suffixes", ())
    if not (isinstance(suffixes, tuple) and all(re.fullmatch(r"\.[^A-Z\s]+", str(each)) for each in suffixes)):
        return f'has suffixes = {suffixes!r}; give a tuple of lowercase endings, as in (".stl",) with its comma'
    if plugin.category == "metric" and (plugin.model_fields or canonical(plugin.name) in COLUMNS):
        return f"can have no options, and none of the names {', '.join(COLUMNS)}"
    main = plugin.main_option
    if main and main not in plugin.model_fields and main != getattr(plugin, "delegate_key", None):
        return f"has main_option = {main!r}, which is none of its options; {suggestion(main, plugin.model_fields)}"
    return None


def _build_validator(plugin: type[Plugin]) -> None:
    """Left until later, a faulty option would spoil the schema that all the plugins share."""
    try:
        plugin.model_rebuild()
    except (PydanticUserError, NameError) as error:
        reason = error.message if isinstance(error, PydanticUserError) else error
        raise PluginError(f"{plugin.label()} has an option whose type pydantic cannot check: {reason}") from error


def check_hooks(module: object, manager: pluggy.PluginManager) -> None:
    if inspect.isclass(module) or inspect.isroutine(module):
        raise PluginError(
            f"{module.__name__} is not a module; name the module that holds mazepipe_register, "
            f'as in "{module.__module__}"'
        )
    has_hook = False
    for name in dir(module):
        options = manager.parse_hookimpl_opts(module, name)
        if options is None and not (name.startswith("mazepipe_") and inspect.isroutine(getattr(module, name))):
            continue
        hook = (options and options.get("specname")) or name
        if hook not in HOOK_NAMES:
            raise PluginError(f"there is no hook called {hook}; {suggestion(hook, HOOK_NAMES)}")
        if options is None:
            raise PluginError(f"{name} is not marked as a hook; put @mazepipe.hookimpl above it")
        _check_signature(hook, getattr(module, name), bool(options.get("wrapper") or options.get("hookwrapper")))
        has_hook = True
    if not has_hook:
        raise PluginError(
            "it has no hook; add `def mazepipe_register(registry)` under @mazepipe.hookimpl, "
            "and call registry.add(YourClass) there"
        )


def _check_signature(hook: str, function: object, wraps: bool) -> None:
    assert callable(function)
    offered = inspect.signature(getattr(hooks, hook)).parameters
    for name, parameter in inspect.signature(function).parameters.items():
        if name not in offered and parameter.default is parameter.empty:
            raise PluginError(f"{hook} has no argument called {name}; {suggestion(name, offered)}")
    if wraps and not inspect.isgeneratorfunction(function):
        raise PluginError(f"{hook} is marked as a wrapper but never yields; write `return (yield)`")
    if inspect.isgeneratorfunction(function) and not wraps:
        raise PluginError(f"{hook} yields, so it would never run; mark it @mazepipe.hookimpl(wrapper=True)")
