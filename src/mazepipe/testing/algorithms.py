"""The contracts of generators and solvers."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from itertools import islice

from mazepipe.engine.pipeline import Pipeline
from mazepipe.errors import UnmetError
from mazepipe.extension.context import Context
from mazepipe.extension.generators import Designer, Generator
from mazepipe.extension.registry import Registry
from mazepipe.extension.solvers import ContextSolver, Solver
from mazepipe.kernels.rng import Rng
from mazepipe.kernels.trace import Trace
from mazepipe.model.grid import Grid
from mazepipe.model.maze import Maze
from mazepipe.model.passages import Passages
from mazepipe.testing.contract import Breach, Trial, repeatable
from mazepipe.testing.samples import Entry, Sample, blank_samples, made, maze_samples
from mazepipe.testing.sketch import MOST_CELLS, sketch

__tracebackhide__ = True

DEEP_GRID = {"kind": "square", "width": 64, "height": 64}
"""Its corridors are longer than Python lets a function recurse."""
PUZZLES: tuple[tuple[Entry, ...], ...] = (
    ("generate", "entrances"),
    ("generate", {"entrances": {"start": 0, "goal": 0}}),
    ("generate", "entrances", "disconnect"),
    ({"generate": "room"}, "entrances"),
    ("generate", {"braid": 1}, {"entrances": "center"}),
    ({"generate": "prim"}, {"braid": 1}, {"entrances": "random"}),
    ("generate", {"braid": 0.5}, {"entrances": {"start": 4, "goals": [0, 8, 3]}}),
)
PUZZLE_SIZES = ((1, 1), (2, 1), (1, 2), (2, 2), (3, 3), (4, 5), (6, 6))


def check_generator(generator: Generator | type[Generator], *, registry: Registry | None = None) -> None:
    """Assert that a generator carves valid, repeatable mazes on every grid that it supports, as perfect as it says."""
    trial = Trial(generator, Generator, registry)
    stage, passed = {"generate": {"algorithm": trial.plugin}}, 0
    for sample in [*blank_samples(trial.registry, range(3)), made(trial.registry, 0, DEEP_GRID)]:
        picture = partial(_as_far_as_carved, trial, sample)
        with trial.on(sample, stage, picture=picture), suppress(UnmetError):  # a small grid may not allow a design
            if pipeline := trial.pipeline(sample.config(stage)):
                _try_generator(trial.plugin, pipeline, sample.maze.grid)
                passed += 1
    trial.require_some(passed)


def _try_generator(generator: Generator, pipeline: Pipeline, grid: Grid) -> None:
    if len(grid.cells) > MOST_CELLS:
        next(pipeline.mazes())
        return
    repeatable(lambda: next(pipeline.mazes()), "another maze")
    if isinstance(generator, Designer):  # it has one way to carve, traced or not
        return
    traced = generator.carve_traced(grid, Rng(0), Trace(recording=True))
    if _carve_into(Passages(grid), traced) != _carve_into(Passages(grid), generator.carve(grid, Rng(0))):
        raise Breach("carve_traced() and carve() give different mazes, so an animation would change the maze")


def _carve_into(passages: Passages, carved: Iterable[tuple[int, int]] | Passages) -> bytearray:
    if isinstance(carved, Passages):
        passages.open_sides[:] = carved.open_sides
    else:
        for cell, other in islice(carved, 16 * passages.grid.size):  # it may yield without end
            passages.open(cell, other)
    return passages.open_sides


def _as_far_as_carved(trial: Trial[Generator], sample: Sample) -> str:
    grid, rng = sample.maze.grid, Context(trial.registry, sample.seed).stream("generate/1")
    passages = Passages(grid)
    with suppress(Exception, SystemExit):
        _carve_into(passages, trial.plugin.carve(grid, rng))
    return sketch(Maze(grid=grid, open_sides=bytes(passages.open_sides)))


def check_solver(solver: Solver | type[Solver], *, registry: Registry | None = None) -> None:
    """Assert that a solver finds valid, repeatable routes, as short as it says, and none where there is none."""
    trial = Trial(solver, Solver, registry)
    stage, passed = {"solve": {"algorithm": trial.plugin, "allow_unsolvable": True}}, 0
    deep = made(trial.registry, 0, DEEP_GRID, {"generate": "corridor"}, "entrances")
    for sample in [*maze_samples(trial.registry, PUZZLES, PUZZLE_SIZES), deep]:
        with trial.on(sample, stage), suppress(UnmetError):  # a solver may give up
            pipeline = Pipeline(sample.config(stage), registry=trial.registry)
            _try_solver(trial.plugin, pipeline, sample.maze)
            passed += bool(sample.maze.stats.solvable)
    trial.require_some(passed)


def _try_solver(solver: Solver, pipeline: Pipeline, maze: Maze) -> None:
    route = repeatable(lambda: next(pipeline.mazes()).solution, "another route")
    if route is not None and solver.shortest and len(route) - 1 > (fewest := maze.distances(*maze.goals)[route[0]]):
        raise Breach(
            f"it claims to be shortest, but took {len(route) - 1} steps where {fewest} will do: {list(route)}; "
            "mend it, or set `shortest = False`"
        )
    if isinstance(solver, ContextSolver):  # it has one way to solve, traced or not
        return
    routes = solver.solve(maze, Rng(0)), solver.solve_traced(maze, Rng(0), Trace(recording=True))
    if len({None if each is None else tuple(each) for each in routes}) > 1:
        raise Breach("solve_traced() and solve() give different routes, so an animation would change the maze")
