"""Where corridors cross: the sites that a generator may use, and those that it did."""

from mazepipe.kernels import outlines
from mazepipe.kernels.rng import Rng
from mazepipe.kernels.trace import Trace
from mazepipe.model.grid import EAST, SOUTH, Crossing, Grid
from mazepipe.model.maze import Maze


def with_crossing_sites(grid: Grid, density: float, rng: Rng) -> Grid:
    return grid.woven(map(Crossing._make, outlines.crossing_sites(grid.table, grid.width, density, rng)))


def with_true_crossings(maze: Maze, trace: Trace) -> Maze:
    """Drop each crossing that lacks a tunnel, or a corridor straight over it, keeping the loops and parts."""
    grid, open_sides, kept = maze.grid, bytearray(maze.open_sides), []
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
    return maze.replace(grid=grid.woven(kept), open_sides=bytes(open_sides), solution=None)
