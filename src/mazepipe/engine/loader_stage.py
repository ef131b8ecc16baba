"""The `load` stage, used outside any pipeline."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from mazepipe.builtin.stages.load import Load
from mazepipe.errors import blame
from mazepipe.extension.by_name import ConfigInputs
from mazepipe.extension.loaders import Loader
from mazepipe.extension.registry import Registry
from mazepipe.extension.stages import delegate_class, divide_options
from mazepipe.model.maze import Maze
from mazepipe.option_problems import validated
from mazepipe.options import canonical


def load_stage(kind: type[Load], options: Mapping[str, Any], registry: Registry) -> Load:
    options, inputs = {canonical(key): value for key, value in options.items()}, ConfigInputs(Path(), [], registry)
    if not isinstance(loader := options.get("format"), Loader):
        plugin = loader if isinstance(loader, type) else delegate_class(kind, options, registry, Path())
        loader = validated(plugin, divide_options(kind, plugin, options)[1], inputs, Load.model_fields)
    return validated(kind, divide_options(kind, type(loader), options)[0] | {"delegate": loader}, inputs)


def mazes_in(path: Path, options: Mapping[str, Any], registry: Registry) -> Iterator[Maze]:
    stage = load_stage(Load, {**options, "path": path}, registry)
    with blame(stage.owner()):
        yield from stage.mazes(registry)
