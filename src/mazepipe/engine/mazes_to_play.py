"""Where `mazepipe play` gets its mazes."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from mazepipe.engine.api import Given, load, make_config
from mazepipe.engine.pipeline import Pipeline
from mazepipe.errors import InputError
from mazepipe.extension.registry import Registry
from mazepipe.extension.themes import Theme
from mazepipe.model.maze import Maze
from mazepipe.play.marks import what_text_cannot_draw
from mazepipe.play.rules import Game
from mazepipe.play.screen import Round


class Rounds:
    def __init__(self, registry: Registry, seed: int | None) -> None:
        self._registry = registry
        self._seed = seed
        self.theme: Theme | None = None
        """That of the config which the first maze came from."""

    def new(self, size: tuple[int, int]) -> Round:
        """The maze that `mazepipe make` gives for this size and seed."""
        maze, seed = self._first_maze(make_config(size, "square", "backtracker", self._registry))
        return Round(Game(maze), f"{maze.grid}, seed {seed}")

    def from_file(self, path: Path) -> Round:
        if path.suffix.lower() in (".yaml", ".yml"):
            maze, seed = self._first_maze(path)
            title, remedy = f"{path.name}, seed {seed}", "add `- render: maze.html` to its pipeline and run it"
        else:
            maze = load(path, registry=self._registry)
            title, remedy = path.name, f"`mazepipe solve {path} -o maze.html` writes the page"
        if obstacle := what_text_cannot_draw(maze):
            if not maze.grid.capabilities.drawable:
                raise InputError(f"{path} cannot be played without the plugin for its grid kind, {maze.grid.kind!r}")
            raise InputError(f"text cannot draw {obstacle}, but a browser can play it", suggestion=remedy)
        return Round(Game(self._with_ends(maze)), title)

    def _first_maze(self, config: Path | Mapping[str, Any]) -> tuple[Maze, int]:
        pipeline = Pipeline(config, seed=self._seed, registry=self._registry)
        self._seed, self.theme = None, self.theme or pipeline.theme
        return next(pipeline.mazes()), pipeline.seed

    def _with_ends(self, maze: Maze) -> Maze:
        if maze.start is not None:
            return maze
        in_corners = self._placed(maze, "corners")
        return in_corners if in_corners.stats.solvable else self._placed(maze, "longest")

    def _placed(self, maze: Maze, placement: str) -> Maze:
        config = {"pipeline": [Given(maze=maze), {"entrances": placement}]}
        return next(Pipeline(config, seed=0, registry=self._registry).mazes())
