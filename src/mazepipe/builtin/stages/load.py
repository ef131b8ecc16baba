from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any, Literal

from pydantic import Field, InstanceOf, PrivateAttr

from mazepipe import (
    Context,
    DelegatingStage,
    GivenEnds,
    InputError,
    InputPath,
    InvalidMazeError,
    Loader,
    Maze,
    Plan,
    Registry,
)
from mazepipe.builtin.loaders.json import DocumentLoader
from mazepipe.formats.chart_loader import ChartLoader
from mazepipe.formats.file_ends import with_ends
from mazepipe.formats.loader_choice import loader_for
from mazepipe.text import read_file


class Load(GivenEnds, DelegatingStage):
    """Read a maze from a file, in place of `grid` and `generate`.

    The format follows the file's content and suffix. Each end is the one given here, else the one marked in the
    file (S; E, F or G), else a gap in the border: of two gaps, the first in reading order is the start.
    """

    name = "load"
    main_option = "path"
    delegate_key = "format"
    delegate_kind = Loader

    delegate: InstanceOf[Loader] = Field(exclude=True)
    path: InputPath = Field(description="The file: absolute, or relative to the config.")
    unit: Literal["cell", "tile"] | None = Field(
        None, description="cell: walls lie between cells. tile: walls fill squares. By default, as the file has it."
    )

    _loaded: tuple[Maze, list[str]] | None = PrivateAttr(None)

    @classmethod
    def infer_delegate(cls, options: Mapping[str, Any], registry: Registry, folder: Path) -> type[Loader]:
        if not isinstance(path := options.get("path"), str | PathLike):
            raise InputError("give the path of the file to load")
        return loader_for(folder / path, registry)

    def check(self, plan: Plan) -> None:
        # Reading now lets the later stages be checked against the real grid and ends.
        plan.begin_with(self._read(plan.registry)[0])

    def run(self, maze: Maze, context: Context) -> Maze:
        maze, notes = self._read(context.registry)
        context.notes += notes
        return maze

    def _read(self, registry: Registry) -> tuple[Maze, list[str]]:
        if self._loaded is None:
            data, context = read_file(self.path), Context(registry)
            try:
                self._loaded = self._maze_in(data, context), context.notes
            except InputError as error:
                raise InputError(f"{self.path}: {error}") from None
        return self._loaded

    def _maze_in(self, data: bytes, context: Context) -> Maze:
        loader = self.delegate
        if isinstance(loader, ChartLoader):
            from mazepipe.formats.chart_to_maze import settle

            return settle(loader.read(data, self.unit), self.unit, self, context)
        maze = loader.load(data, context)
        if not isinstance(maze, Maze):
            raise InvalidMazeError(f"load() returned {type(maze).__name__}, not a Maze")
        is_document = isinstance(loader, DocumentLoader)
        source = "a maze document" if is_document else f"a file in the format {loader.name}"
        unit = "tile" if maze.grid.capabilities.tile_map else "cell"
        if self.unit not in (None, unit):
            from mazepipe.formats.chart_to_maze import chart_of, settle

            return settle(chart_of(maze, source), self.unit, self, context)
        context.note(f"read as {unit}s, from {source}")
        if is_document and self.given_ends(maze.grid) == (None, ()):
            return maze  # a document says all there is to say, even that it has no ends
        return with_ends(maze, self, maze.start, maze.goals, context)
