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
    Loader,
    LoadRequest,
    Maze,
    Plan,
    Registry,
)
from mazepipe.errors import in_file
from mazepipe.formats.loader_choice import loader_for
from mazepipe.formats.loading import load_with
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

    _loaded: tuple[Maze, Context] | None = PrivateAttr(None)

    @classmethod
    def infer_delegate(cls, options: Mapping[str, Any], registry: Registry, folder: Path) -> type[Loader]:
        if not isinstance(path := options.get("path"), str | PathLike):
            raise InputError("give the path of the file to load")
        return loader_for(folder / path, registry)

    def check(self, plan: Plan) -> None:
        # Reading now lets the later stages be checked against the real grid and ends.
        plan.begin_with(self._read(plan.registry)[0])

    def run(self, maze: Maze, context: Context) -> Maze:
        maze, reading = self._read(context.registry)
        context.notes += reading.notes
        context.data |= reading.data
        return maze

    def _read(self, registry: Registry) -> tuple[Maze, Context]:
        if self._loaded is None:
            request = LoadRequest(unit=self.unit, start=self.start, goal=self.goal, goals=self.goals)
            data, context = read_file(self.path), Context(registry)
            with in_file(self.path):
                self._loaded = load_with(self.delegate, data, request, context), context
        return self._loaded
