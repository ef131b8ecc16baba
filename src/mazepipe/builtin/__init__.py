"""The built-in plugins. They register through the same hook as anyone else's.

Each is in the file of its name, which is imported when a run asks for that name or for all of its kind. So that the
second stays cheap, each imports what is heavy (numpy, Pillow, fpdf2) only where it is used.
"""

from functools import partial
from importlib import import_module
from pathlib import Path

from mazepipe.extension.context import Context
from mazepipe.extension.guarding import no_maze
from mazepipe.extension.hooks import hookimpl
from mazepipe.extension.kinds import KINDS, Stage
from mazepipe.extension.plugin import Plugin
from mazepipe.extension.registry import Registry
from mazepipe.model.maze import Maze


@hookimpl
def mazepipe_register(registry: Registry) -> None:
    for kind in KINDS:
        folder = f"{kind.category}s"
        for file in (Path(__file__).parent / folder).glob("[a-z]*.py"):
            registry._add_on_demand(kind, file.stem, partial(_plugin_in, folder, file.stem))


def _plugin_in(folder: str, name: str) -> type[Plugin] | None:
    """The plugin that a file is named after, or None if the file only serves others."""
    members = vars(import_module(f"{__name__}.{folder}.{name}")).values()
    return next((each for each in members if isinstance(each, type) and vars(each).get("name") == name), None)


@hookimpl(trylast=True)
def mazepipe_run_stage(stage: Stage, maze: Maze, context: Context) -> Maze:
    if isinstance(result := stage.run(maze, context), Maze):
        return result
    raise no_maze(stage.owner(), result, "`return` the maze or a changed copy")
