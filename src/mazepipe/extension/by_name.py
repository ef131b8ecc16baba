"""Options whose value is another plugin, which a config gives by its name."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Annotated, Any

from pydantic import GetCoreSchemaHandler, ValidationInfo, WithJsonSchema
from pydantic_core import CoreSchema

from mazepipe.errors import InputError
from mazepipe.extension.plugin import Plugin, recorded_options
from mazepipe.extension.registry import Registry
from mazepipe.option_problems import validated
from mazepipe.options import Inputs, canonical, converted, suggestion


@cache
def default_registry() -> Registry:
    """Where names are looked up for a plugin that a program made by itself, outside any config."""
    registry: Registry = import_module("mazepipe").load_plugins()
    return registry


@dataclass
class ConfigInputs(Inputs):
    """The context in which a config's options are validated."""

    registry: Registry
    theme: Plugin | None = None
    """The config's own, which every output without one takes."""


def registry_of(context: object) -> Registry:
    return context.registry if isinstance(context, ConfigInputs) else default_registry()


@dataclass(frozen=True)
class ByName:
    """Annotates a plugin's base class, as in `Annotated[Mask, ByName("shape")]`.

    The option then takes `NAME`, or `{KEY: NAME}` with that plugin's options beside it. A plugin whose main option has
    its own name needs no key, as in `{text: HI}`.
    """

    key: str = "name"
    default: str | None = None
    """The plugin that a mapping without the key stands for."""

    def __get_pydantic_core_schema__(self, kind: type[Plugin], handler: GetCoreSchemaHandler) -> CoreSchema:
        def plugin(given: Any, info: ValidationInfo) -> Plugin:
            return self._plugin(kind, given, info)

        named = WithJsonSchema({"x-plugin": kind.category, "x-plugin-key": self.key})
        return handler.generate_schema(Annotated[Any, converted(plugin, self._written), named])

    def _plugin(self, kind: type[Plugin], given: Any, info: ValidationInfo) -> Plugin:
        if isinstance(given, kind):
            return given
        registry = registry_of(info.context)
        if not isinstance(given, Mapping):
            if "." in str(given) and "image" in registry.names(kind):
                raise InputError(f"a picture is given as {{image: {given}}}")
            return validated(registry.find(kind, given), {}, info.context)
        options = {canonical(key): value for key, value in given.items() if value is not None}
        options = {self.key: self.default} | options if self.default else options
        return validated(self._chosen(kind, options, registry), options, info.context, [self.key])

    def _chosen(self, kind: type[Plugin], options: dict[str, Any], registry: Registry) -> type[Plugin]:
        """The plugin that a mapping names. Its name is taken out, unless that is also its main option."""
        plugins = [registry.find(kind, key) for key in options if key in registry.names(kind)]
        named = [plugin for plugin in plugins if plugin.main_option == plugin.name]
        if self.key in options:
            plugin = registry.find(kind, options.pop(self.key))
            if all(other.name in plugin.model_fields for other in named):
                return plugin
        elif len(named) == 1:
            return named[0]
        keys = [self.key, *(name for name, plugin in registry.all(kind).items() if plugin.main_option == name)]
        if options and not named:
            stray = next(iter(options))
            raise InputError("unknown option", key=(stray,), suggestion=suggestion(stray, keys))
        raise InputError(f"give exactly one of {', '.join(keys)}")

    def _written(self, plugin: Plugin | str) -> Any:
        if isinstance(plugin, str):  # a default
            return plugin
        options = recorded_options(plugin)
        return {self.key: plugin.name, **options} if options else plugin.name
