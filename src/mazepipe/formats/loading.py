"""Running any loader, so that its maze has the unit and the ends that were asked for."""

from mazepipe.errors import InputError, InvalidMazeError
from mazepipe.extension.context import Context
from mazepipe.extension.loaders import GuidedLoader, Loader, LoadRequest
from mazepipe.formats.file_ends import with_ends
from mazepipe.model.maze import Maze


def load_with(loader: Loader, data: bytes, request: LoadRequest, context: Context) -> Maze:
    is_guided = isinstance(loader, GuidedLoader)
    maze = loader.load_as(data, request, context) if isinstance(loader, GuidedLoader) else loader.load(data, context)
    if not isinstance(maze, Maze):
        raise InvalidMazeError(f"{'load_as' if is_guided else 'load'}() returned {type(maze).__name__}, not a Maze")
    return maze if is_guided else as_requested(maze, request, f"a file in the format {loader.name}", context)


def as_requested(maze: Maze, request: LoadRequest, source: str, context: Context, *, seeks_ends: bool = True) -> Maze:
    """The maze in the unit and with the ends that were asked for. `seeks_ends` takes gaps for ends that it lacks."""
    if not maze.grid.capabilities.drawable:
        context.note(f"no installed plugin provides the grid kind {maze.grid.kind!r}, so the maze is a bare graph")
    unit = "tile" if maze.grid.capabilities.tile_map else "cell"
    if request.unit not in (None, unit):
        if maze.layers:
            raise InputError(
                f"another unit would lose its layers, {', '.join(maze.layers)}", suggestion="leave the unit out"
            )
        from mazepipe.formats.wall_map_to_maze import to_maze, wall_map_of

        return to_maze(wall_map_of(maze, source), request, context)
    context.note(f"read as {unit}s, from {source}")
    if not seeks_ends and request.given_ends(maze.grid) == (None, ()):
        return maze
    return with_ends(maze, request, maze.start, maze.goals, context)
