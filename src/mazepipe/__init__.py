"""Generate, solve, draw, print and play mazes.

`__all__` is the whole public API, beside `mazepipe.testing`. Each name is imported when first used, so that
`import mazepipe` costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from mazepipe.version import VERSION

if TYPE_CHECKING:
    from mazepipe.engine.api import load, make, render, save, solve
    from mazepipe.engine.pipeline import Pipeline
    from mazepipe.engine.plugins import load_plugins
    from mazepipe.engine.report import Report
    from mazepipe.errors import InputError, InvalidMazeError, MazepipeError, PluginError, Rejected, UnmetError
    from mazepipe.extension.context import Context, Plan
    from mazepipe.extension.hooks import hookimpl
    from mazepipe.extension.kinds import (
        Collector,
        Generator,
        GridKind,
        Loader,
        Output,
        Renderer,
        Solver,
        Stage,
    )
    from mazepipe.extension.lines import route_lines, wall_lines
    from mazepipe.extension.registry import Registry
    from mazepipe.kernels.rng import Rng
    from mazepipe.kernels.trace import Trace
    from mazepipe.model.grid import Grid
    from mazepipe.model.maze import Maze
    from mazepipe.model.passages import Passages
    from mazepipe.model.stats import Stats
    from mazepipe.options import InputPath

__version__ = VERSION
__all__ = [
    "Collector",
    "Context",
    "Generator",
    "Grid",
    "GridKind",
    "InputError",
    "InputPath",
    "InvalidMazeError",
    "Loader",
    "Maze",
    "MazepipeError",
    "Output",
    "Passages",
    "Pipeline",
    "Plan",
    "PluginError",
    "Registry",
    "Rejected",
    "Renderer",
    "Report",
    "Rng",
    "Solver",
    "Stage",
    "Stats",
    "Trace",
    "UnmetError",
    "hookimpl",
    "load",
    "load_plugins",
    "make",
    "render",
    "route_lines",
    "save",
    "solve",
    "wall_lines",
]

_HOMES = {
    "engine.api": ("load", "make", "render", "save", "solve"),
    "engine.pipeline": ("Pipeline",),
    "engine.plugins": ("load_plugins",),
    "engine.report": ("Report",),
    "errors": ("InputError", "InvalidMazeError", "MazepipeError", "PluginError", "Rejected", "UnmetError"),
    "extension.context": ("Context", "Plan"),
    "extension.hooks": ("hookimpl",),
    "extension.kinds": (
        "Collector",
        "Generator",
        "GridKind",
        "Loader",
        "Output",
        "Renderer",
        "Solver",
        "Stage",
    ),
    "extension.lines": ("route_lines", "wall_lines"),
    "extension.registry": ("Registry",),
    "kernels.rng": ("Rng",),
    "kernels.trace": ("Trace",),
    "model.grid": ("Grid",),
    "model.maze": ("Maze",),
    "model.passages": ("Passages",),
    "model.stats": ("Stats",),
    "options": ("InputPath",),
}

if not TYPE_CHECKING:  # a type checker would take any misspelt name for one that this provides

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{home}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
