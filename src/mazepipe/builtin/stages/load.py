from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import Field, InstanceOf, PrivateAttr

from mazepipe.builtin.stages.ends import GivenEnds
from mazepipe.errors import InputError
from mazepipe.extension.context import Context, Plan
from mazepipe.extension.delegating import DelegatingStage
from mazepipe.extension.kinds import Loader
from mazepipe.extension.registry import Registry
from mazepipe.model.maze import Maze
from mazepipe.options import InputPath
from mazepipe.text import read_file


class Load(GivenEnds, DelegatingStage):
    """Read a maze from a file, in place of `grid` and `generate`."""

    name = "load"
    main_option = "path"
    delegate_key = "format"
    delegate_kind = Loader

    delegate: InstanceOf[Loader] = Field(exclude=True)
    path: InputPath = Field(description="The file: absolute, or relative to the config.")

    _loaded: tuple[Maze, list[str]] | None = PrivateAttr(None)

    @classmethod
    def infer_delegate(cls, options: Mapping[str, Any], registry: Registry, folder: Path) -> type[Loader]:
        return registry.find(Loader, "json")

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
                maze = self.delegate.load(data, context)
            except InputError as error:
                raise InputError(f"{self.path}: {error}") from None
            start, goals = self.given_ends(maze.grid)
            if start is not None or goals:
                maze = maze.replace(
                    start=maze.start if start is None else start, goals=goals or maze.goals, solution=None
                )
            self._loaded = maze, context.notes
        return self._loaded
