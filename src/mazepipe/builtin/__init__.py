"""The built-in plugins. They register through the same hook as anyone else's.

Every run imports all of these modules, so each imports what is heavy (numpy, Pillow, fpdf2) only where it is used.
"""

from importlib import import_module
from pathlib import Path

from mazepipe.extension.context import Context
from mazepipe.extension.guarding import no_maze
from mazepipe.extension.hooks import hookimpl
from mazepipe.extension.kinds import Stage
from mazepipe.extension.plugin import Plugin
from mazepipe.extension.registry import Registry
from mazepipe.model.maze import Maze

FOLDERS = ("grids", "generators", "solvers", "stages", "loaders", "renderers", "collectors")


@hookimpl
def mazepipe_register(registry: Registry) -> None:
    for folder in FOLDERS:
        for file in sorted((Path(__file__).parent / folder).glob("[a-z]*.py")):
            module = import_module(f"{__name__}.{folder}.{file.stem}")
            classes = (each for each in vars(module).values() if isinstance(each, type) and issubclass(each, Plugin))
            registry.add(*(plugin for plugin in classes if "name" in vars(plugin)))


@hookimpl(trylast=True)
def mazepipe_run_stage(stage: Stage, maze: Maze, context: Context) -> Maze:
    if isinstance(result := stage.run(maze, context), Maze):
        return result
    raise no_maze(stage.owner(), result, "`return` the maze or a changed copy")
