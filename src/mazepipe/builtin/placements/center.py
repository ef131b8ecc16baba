from functools import lru_cache

from mazepipe import Ends, Grid, Maze, Placement, Rng

NORTHWARD = 0, -1


class Center(Placement):
    """From the middle of the top to the central cell."""

    name = "center"

    def place(self, maze: Maze, rng: Rng) -> Ends:
        return _ends(maze.grid)


@lru_cache(maxsize=1)  # the mazes of a batch share their grid
def _ends(grid: Grid) -> Ends:
    left, top, right, bottom = grid.bounds
    start = grid.nearest(((left + right) / 2, top), grid.rim)
    goal = grid.nearest(((left + right) / 2, (top + bottom) / 2), grid.cells, besides=start)
    return Ends(start, (goal,), (NORTHWARD,))
