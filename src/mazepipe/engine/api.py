"""One maze at a time, without writing a config. Each function is a short pipeline."""

from __future__ import annotations

import operator
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mazepipe.config.builder import build_config
from mazepipe.config.source import Source
from mazepipe.config.yaml_reader import parse
from mazepipe.engine.arguments import FilePath, as_path
from mazepipe.engine.files import NamedFiles
from mazepipe.engine.given import Given as Given
from mazepipe.engine.maker import Maker
from mazepipe.engine.pipeline import Pipeline, Progress
from mazepipe.engine.plugins import registry_or_default
from mazepipe.engine.report import Report
from mazepipe.errors import InputError, Problem, blame, expect
from mazepipe.extension.context import STANDARD_OUTPUT
from mazepipe.extension.generators import Designer
from mazepipe.extension.kinds import Generator, GridKind, Renderer, Solver
from mazepipe.extension.layers import LeftOut
from mazepipe.extension.registry import Registry
from mazepipe.model.grid import Place
from mazepipe.model.maze import Maze
from mazepipe.options import canonical

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from mazepipe.engine.loading import MazeSource

Size = int | tuple[int, int]
Outputs = Sequence[tuple[FilePath, Mapping[str, Any]]]
"""Files to write, each with the options of its renderer."""


def make(
    size: Size = 20,
    *,
    grid: str = "square",
    algorithm: str | Generator = "backtracker",
    seed: int | None = None,
    registry: Registry | None = None,
) -> Maze:
    """A new solved maze with its ends in the corners. `size` is (width, height), or one number for both."""
    registry = registry_or_default(registry)
    return _only_maze(make_config(size, grid, algorithm, registry), seed, registry)


def make_config(size: Size, grid: str, algorithm: str | Generator, registry: Registry) -> dict[str, Any]:
    try:
        width, height = map(operator.index, size if isinstance(size, Iterable) else (size, size))
    except (TypeError, ValueError):
        raise InputError(f"size should be a whole number or (width, height), not {size!r}") from None
    kind = registry.find(GridKind, grid)
    with blame(kind.label()):
        options = kind.options_for_size(width, height)
        if width != height and options in (kind.options_for_size(side, side) for side in (width, height)):
            raise InputError(f"the size of a {kind.name} grid is one number, not {width}x{height}")
    entrances = [] if _sets_ends(algorithm, registry) else ["entrances"]
    return {"grid": {"kind": grid, **options}, "pipeline": [{"generate": algorithm}, *entrances, "solve"]}


def _sets_ends(algorithm: str | Generator, registry: Registry) -> bool:
    if isinstance(algorithm, str) and canonical(algorithm) in registry.names(Generator):
        generator = registry.find(Generator, algorithm)
        return issubclass(generator, Designer) and bool(getattr(generator, "sets_ends", True))
    return isinstance(algorithm, Designer) and algorithm.sets_ends


def load(path: MazeSource, *, registry: Registry | None = None, **options: Any) -> Maze:
    """The maze in a file, in bytes, in an open file or in a document's dict.

    `options` are those of the `load` stage, such as `unit`, `start` and `goal`.
    """
    return read(path, options, registry_or_default(registry)).maze


def read(source: MazeSource, options: Mapping[str, Any], registry: Registry) -> Given:
    """The one maze in the source, with the notes and data that its loader left for later stages."""
    from mazepipe.engine.loading import read_source

    return read_source(source, options, registry)


def load_all(path: FilePath, *, registry: Registry | None = None, **options: Any) -> Iterator[Maze]:
    """Each maze of a JSONL, NPZ or Parquet file. They are read one at a time, so any number fits in memory."""
    from mazepipe.engine.loader_stage import mazes_in

    return mazes_in(as_path("path", path), options, registry_or_default(registry))


def from_array(array: ArrayLike, *, registry: Registry | None = None, **options: Any) -> Maze:
    """The maze in an array of tiles, with 1 for a wall and 0 for floor. `options` are those of `load`."""
    from mazepipe.engine.loading import read_array

    return read_array(array, options, registry_or_default(registry)).maze


def apply(maze: Maze, *stages: object, seed: int | None = None, registry: Registry | None = None) -> Maze:
    """The maze after these stages, each written as in a config: `"solve"`, `{"braid": 0.5}` or `"braid: 0.5"`."""
    expect_maze(maze)
    entries = [parse(stage)[0] if isinstance(stage, str) else stage for stage in stages]
    try:
        return _only_maze({"pipeline": [Given(maze=maze), *entries]}, seed, registry)
    except InputError as error:
        raise error.holding(map(_among_the_callers_stages, error.problems)) from None


def _among_the_callers_stages(problem: Problem) -> Problem:
    match problem.key:
        case ("pipeline", int(place), *rest):
            return replace(problem, key=("pipeline", place - 1, *rest))
    return problem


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
    expect_maze(maze)
    expect("goals", goals, Iterable, "a list of cells", "give a single one as `goal`")
    goals = [*goals] if goal is None else [goal, *goals]
    if start is not None or goals:
        start = maze.start if start is None else maze.grid.locate(start, "the start")
        cells = tuple(dict.fromkeys(maze.grid.locate(place, "the goal") for place in goals)) or maze.goals
        if start is None or not cells:
            raise InputError("give both start and goals")
        maze = maze.replace(start=start, goals=cells, solution=None)
    return _only_maze({"pipeline": [Given(maze=maze), {"solve": algorithm}]}, 0, registry)


def render(maze: Maze, format: str | Renderer, *, registry: Registry | None = None, **options: Any) -> bytes:
    """The content of a file in that format, with that renderer's options. Nothing is written."""
    expect_maze(maze)
    stages = [Given(maze=maze), {"render": {"path": "maze", "format": format, **options}}]
    registry = registry_or_default(registry)
    maker = Maker(build_config(Source({"pipeline": stages}), registry, {}), registry, seed=0)
    made = maker.make(maker.config.sets[0], 1)
    _warn_of_lost_layers(made.notes)
    return made.files[0][1]


def save(maze: Maze, path: FilePath, *, registry: Registry | None = None, **options: Any) -> None:
    """Write the maze to a file, whole or not at all, in the format that the suffix or `format` names."""
    expect_maze(maze)
    as_path("path", path)
    report = run_to_files({"pipeline": [Given(maze=maze)]}, [(path, options)], 0, registry_or_default(registry))
    _warn_of_lost_layers(report.notes)


def _warn_of_lost_layers(notes: Iterable[str]) -> None:
    for note in notes:
        if isinstance(note, LeftOut):
            warnings.warn(note, stacklevel=3)


def run_to_files(
    config: Mapping[str, Any],
    outputs: Outputs,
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


def showing_solution(paths: Sequence[str], registry: Registry) -> Outputs:
    """Each file with the option that shows the solution, if its format has one."""
    return [
        (path, {"solution": True} if "solution" in renderer_for(path, registry).model_fields else {}) for path in paths
    ]


def renderer_for(path: FilePath, registry: Registry) -> type[Renderer]:
    """The format that a path's suffix names. Standard output takes text."""
    return registry.find(Renderer, "ascii") if path == STANDARD_OUTPUT else registry.for_suffix(Renderer, str(path))


def expect_maze(maze: Maze) -> None:
    expect("maze", maze, Maze, "a Maze", "mazepipe.load() reads a file")


def _only_maze(config: Mapping[str, Any], seed: int | None, registry: Registry | None) -> Maze:
    return next(Pipeline(config, seed=seed, registry=registry).mazes())
