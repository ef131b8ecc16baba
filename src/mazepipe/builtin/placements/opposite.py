from functools import lru_cache

from mazepipe import Ends, Grid, Maze, Placement, Rng

NORTHWARD, SOUTHWARD = (0, -1), (0, 1)


class Opposite(Placement):
    """From the middle of the top to the middle of the bottom."""

    name = "opposite"

    def place(self, maze: Maze, rng: Rng) -> Ends:
        return _ends(maze.grid)


@lru_cache(maxsize=1)  # the mazes of a batch share their grid
def _ends(grid: Grid) -> Ends:
    left, top, right, bottom = grid.bounds
    start = grid.nearest(((left + right) / 2, top), grid.rim)
    goal = grid.nearest(((left + right) / 2, bottom), grid.rim, besides=start)
    return Ends(start, (goal,), (NORTHWARD, SOUTHWARD))
