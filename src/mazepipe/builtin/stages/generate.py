from collections.abc import Iterable
from itertools import islice

from pydantic import Field, InstanceOf

from mazepipe.errors import InputError, InvalidMazeError
from mazepipe.extension.context import Context, Plan
from mazepipe.extension.delegating import DelegatingStage
from mazepipe.extension.kinds import Generator
from mazepipe.kernels import measuring
from mazepipe.kernels.trace import Trace
from mazepipe.model.grid import EAST, SOUTH, Grid
from mazepipe.model.maze import Maze
from mazepipe.model.passages import Passages
from mazepipe.text import counted


class Generate(DelegatingStage):
    """Carve a maze in the grid."""

    name = "generate"
    main_option = delegate_key = "algorithm"
    delegate_kind = Generator
    default_delegate = "backtracker"

    delegate: InstanceOf[Generator] = Field(exclude=True)

    def check(self, plan: Plan) -> None:
        plan.begin_maze()
        if not self.delegate.supports(plan.grid):
            generators = plan.registry.all(Generator)
            fitting = [name for name, generator in generators.items() if _fits(generator, plan.grid)]
            needs_rows = type(self.delegate).supports is Generator.supports
            reason = "needs rows and columns: a square grid with no mask or weave" if needs_rows else "refuses it"
            raise InputError(
                f"the grid is {plan.grid}, and {self.delegate.label()} {reason}. "
                f"These work on it: {', '.join(fitting) or 'none'}"
            )

    def run(self, maze: Maze, context: Context) -> Maze:
        grid = maze.grid
        carved = self.delegate.carve_traced(grid, context.rng, context.trace)
        passages = carved if isinstance(carved, Passages) else _gather(carved, grid, context.trace)
        if grid.is_woven:
            maze = _keep_true_crossings(grid, passages.open_sides, context.trace)
        else:
            maze = maze.replace(open_sides=bytes(passages.open_sides))
        if self.delegate.perfect:
            _hold_to_perfect(maze)
        return maze


def _fits(generator: type[Generator], grid: Grid) -> bool:
    try:
        return generator().supports(grid)
    except Exception:  # it has required options, or a fault that is not this config's concern
        return False


def _gather(pairs: Iterable[tuple[int, int]], grid: Grid, trace: Trace) -> Passages:
    if pairs is None:
        raise InvalidMazeError("carve() returned None; it must yield pairs of cells, or return Passages")
    passages, remaining = Passages(grid, trace), iter(pairs)
    most = 2 * grid.size * grid.table.sides
    for cell, other in islice(remaining, most):
        passages.open(cell, other)
    if next(remaining, None) is not None:
        raise InvalidMazeError(f"it yields without end: over {most:,} passages in a grid of {grid.size:,} cells")
    return passages


def _hold_to_perfect(maze: Maze) -> None:
    table = maze.grid.table
    passages, _, _ = measuring.census(table, maze.open_sides)
    if maze.part_count > 1:
        unreached = maze.distances(maze.grid.cells[0]).count(-1) - len(maze.grid.blocked)
        fault = f"left {counted(unreached, 'cell')} unreached"
    elif passages >= table.usable:
        fault = f"carved {counted(passages - table.usable + 1, 'loop')}"
    else:
        return
    raise InvalidMazeError(f"it claims to be perfect, but {fault}; mend it, or set `perfect = False`")


def _keep_true_crossings(grid: Grid, open_sides: bytearray, trace: Trace) -> Maze:
    """Drop each crossing that lacks a tunnel, or a corridor straight over it, keeping the loops and parts."""
    kept = []
    for crossing in grid.crossings:
        site, ahead = crossing.cell, EAST if crossing.horizontal else SOUTH
        mouths = grid.whole.neighbor(site, ahead), grid.whole.neighbor(site, (ahead + 2) % 4)
        if not open_sides[mouths[1]] >> ahead & 1:
            continue
        if open_sides[site].bit_count() == 2:
            kept.append(crossing)
            continue
        # A dead end on top of a tunnel becomes a plain cell of the tunnel's corridor.
        for side in range(4):
            if open_sides[site] >> side & 1:
                open_sides[grid.whole.neighbor(site, side)] &= ~(1 << (side + 2) % 4)
                trace.close(site, grid.whole.neighbor(site, side))
        open_sides[site] = 1 << ahead | 1 << (ahead + 2) % 4
        trace.close(*mouths)
        trace.open(mouths[0], site)
        trace.open(site, mouths[1])
    return Maze(grid=grid.woven(kept), open_sides=bytes(open_sides))
