"""One maze at a time, without writing a config. Each function is a short pipeline."""

from __future__ import annotations

import operator
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic import InstanceOf

from mazepipe.config.builder import build_config
from mazepipe.config.source import Source
from mazepipe.engine.files import NamedFiles
from mazepipe.engine.maker import Maker
from mazepipe.engine.pipeline import FilePath, Pipeline, Progress
from mazepipe.engine.plugins import load_plugins
from mazepipe.engine.report import Report
from mazepipe.errors import InputError, blame
from mazepipe.extension.context import STANDARD_OUTPUT, Context, Plan
from mazepipe.extension.kinds import Generator, GridKind, Renderer, Solver, Stage
from mazepipe.extension.registry import Registry
from mazepipe.model.grid import Place
from mazepipe.model.maze import Maze

Size = int | tuple[int, int]


def make(
    size: Size = 20,
    *,
    grid: str = "square",
    algorithm: str | Generator = "backtracker",
    seed: int | None = None,
    registry: Registry | None = None,
) -> Maze:
    """A new solved maze with its ends in the corners. `size` is (width, height), or one number for both."""
    registry = registry or load_plugins()
    return _only_maze(make_config(size, grid, algorithm, registry), seed, registry)


def make_config(size: Size, grid: str, algorithm: str | Generator, registry: Registry) -> dict[str, Any]:
    try:
        width, height = map(operator.index, size if isinstance(size, tuple | list) else (size, size))
    except (TypeError, ValueError):
        raise InputError(f"size should be a whole number or (width, height), not {size!r}") from None
    kind = registry.find(GridKind, grid)
    with blame(kind.label()):
        options = kind.options_for_size(width, height)
        if width != height and options in (kind.options_for_size(side, side) for side in (width, height)):
            raise InputError(f"the size of a {kind.name} grid is one number, not {width}x{height}")
    return {"grid": {"kind": grid, **options}, "pipeline": [{"generate": algorithm}, "entrances", "solve"]}


def load(path: FilePath, *, registry: Registry | None = None, **options: Any) -> Maze:
    """The maze in a file. `options` are those of the `load` stage, such as `unit`, `start` and `goal`."""
    return _only_maze({"pipeline": [{"load": {"path": path, **options}}]}, 0, registry)


def solve(
    maze: Maze,
    algorithm: str | Solver = "bfs",
    *,
    start: Place | None = None,
    goal: Place | None = None,
    goals: Sequence[Place] = (),
    registry: Registry | None = None,
) -> Maze:
    """The maze with a solution, between its own ends or those given. Raises UnmetError if it has no route."""
    goals = goals if goal is None else [goal, *goals]
    if start is not None or goals:
        start = maze.start if start is None else maze.grid.locate(start, "the start")
        cells = tuple(dict.fromkeys(maze.grid.locate(place, "the goal") for place in goals)) or maze.goals
        if start is None or not cells:
            raise InputError("give both start and goals")
        maze = maze.replace(start=start, goals=cells, solution=None)
    return _only_maze({"pipeline": [Given(maze=maze), {"solve": algorithm}]}, 0, registry)


def render(maze: Maze, format: str | Renderer, *, registry: Registry | None = None, **options: Any) -> bytes:
    """The content of a file in that format, with that renderer's options. Nothing is written."""
    stages = [Given(maze=maze), {"render": {"path": "maze", "format": format, **options}}]
    registry = registry or load_plugins()
    maker = Maker(build_config(Source({"pipeline": stages}), registry, {}), registry, seed=0)
    return maker.make(maker.config.sets[0], 1).files[0][1]


def save(maze: Maze, path: FilePath, *, registry: Registry | None = None, **options: Any) -> None:
    """Write the maze to a file, whole or not at all, in the format that the suffix or `format` names."""
    run_to_files({"pipeline": [Given(maze=maze)]}, [(path, options)], 0, registry or load_plugins())


def run_to_files(
    config: Mapping[str, Any],
    outputs: Sequence[tuple[FilePath, Mapping[str, Any]]],
    seed: int | None,
    registry: Registry,
    progress: Progress | None = None,
    inputs: Sequence[Path] = (),
) -> Report:
    """Run a config of one maze, and render it to files that may lie anywhere, each with its own options."""
    stages, targets = list(config["pipeline"]), {}
    for number, (output, options) in enumerate(outputs):
        renderer = options.get("format") or renderer_for(output, registry).name
        path = STANDARD_OUTPUT if output == STANDARD_OUTPUT else f"{number}/maze"
        targets[path] = Path(output)
        stages.append({"render": {**options, "path": path, "format": renderer}})
    pipeline = Pipeline({**config, "pipeline": stages}, seed=seed, registry=registry)
    return pipeline.run_into(NamedFiles(targets, inputs), progress=progress)


def renderer_for(path: FilePath, registry: Registry) -> type[Renderer]:
    """The format that a path's suffix names. Standard output takes text."""
    return registry.find(Renderer, "ascii") if path == STANDARD_OUTPUT else registry.for_suffix(Renderer, str(path))


class Given(Stage):
    """Begin with a maze that the program already has."""

    name = "given"
    shapes = False
    maze: InstanceOf[Maze]

    def __init__(self, maze: Maze) -> None:
        if not isinstance(maze, Maze):
            raise TypeError(f"the first argument should be a Maze, not {maze!r}; mazepipe.load() reads a file")
        super().__init__(maze=maze)  # type: ignore[call-arg]

    def check(self, plan: Plan) -> None:
        plan.begin_with(self.maze)

    def run(self, maze: Maze, context: Context) -> Maze:
        return self.maze


def _only_maze(config: Mapping[str, Any], seed: int | None, registry: Registry | None) -> Maze:
    return next(Pipeline(config, seed=seed, registry=registry).mazes())
