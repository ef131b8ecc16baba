"""A dry run of a config: impossible orders, grids and paths are refused before anything is made."""

from collections.abc import Iterator

from mazepipe.config.model import Config, MazeSet
from mazepipe.config.output_paths import FIELDS, fill, safe_path
from mazepipe.config.source import Problems, Where
from mazepipe.errors import InputError, blame
from mazepipe.extension.context import STANDARD_OUTPUT, Plan
from mazepipe.extension.registry import Registry
from mazepipe.kernels.rng import Rng


def plan_run(config: Config, registry: Registry, problems: Problems) -> None:
    for maze_set in config.sets:
        # Sizes only rise, so the last and the first grid stand for all.
        for index in (maze_set.count, 1) if maze_set.grow else (1,):
            with problems.at(maze_set.grid.where):
                grid, _ = maze_set.grid_at(index)
                if maze_set.grid.extras.weave:
                    grid = maze_set.grid.weave(grid, Rng(0))
                _plan_set(config, maze_set, plan := Plan(grid, registry), problems)
                maze_set.size_text = " up to ".join(filter(None, [str(plan.grid), maze_set.size_text]))


def _plan_set(config: Config, maze_set: MazeSet, plan: Plan, problems: Problems) -> None:
    maze_set.paths = []
    for step in maze_set.steps:
        faults_before, had_maze = problems.count, plan.has_maze
        with problems.at(step.where), blame(step.stage.owner()):
            step.stage.check(plan)
        maze_set.paths += [(path, step.where) for path in plan.paths[len(maze_set.paths) :]]
        if problems.count > faults_before and step.stage.shapes:
            if not had_maze:
                return
            plan.has_ends = plan.has_solution = True  # so that one fault is not reported again by each later stage
    for collector, where in config.collectors:
        with problems.at(where), blame(collector.owner()):
            collector.check(plan)
    maze_set.needs_trace = plan.needs_trace


def check_paths(config: Config, problems: Problems) -> None:
    """Refuse a path that leaves the output folder, or that two outputs share on any file system."""
    writers: dict[str, Where] = {}
    folders: set[str] = set()
    for where, paths in _paths(config):
        with problems.at(where):
            for path in paths:
                if (key := safe_path(path).casefold()) in writers:
                    advice = "put {set} and {index} in the path" if writers[key] == where else "rename one"
                    raise InputError(f"two outputs would be written to {path!r}; {advice}")
                writers[key] = where
                while (key := key.rpartition("/")[0]) and key not in folders:
                    folders.add(key)
    for key in sorted(folders & writers.keys()):
        problems.add(writers[key], f"two outputs need {key!r}, one as a file and one as a folder; rename one")


def _paths(config: Config) -> Iterator[tuple[Where, Iterator[str]]]:
    for collector, where in config.collectors:
        yield where, _collector_path(collector.path)
    for maze_set in config.sets:
        for template, where in maze_set.paths:
            if template != STANDARD_OUTPUT:
                yield where, _maze_paths(template, maze_set, config.settings.seed or 0)


def _maze_paths(template: str, maze_set: MazeSet, seed: int) -> Iterator[str]:
    for index in range(1, maze_set.count + 1):
        yield fill(template, maze_set.name, index, seed)


def _collector_path(path: str) -> Iterator[str]:
    if any(f"{{{field}" in path for field in FIELDS):
        raise InputError(f"a collector writes one file for the whole run, so {path!r} cannot hold a field")
    if path != STANDARD_OUTPUT:
        yield path
