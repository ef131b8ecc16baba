from mazepipe import Ends, Maze, Placement, Rng


class Random(Placement):
    """Any two cells on the border."""

    name = "random"

    def place(self, maze: Maze, rng: Rng) -> Ends:
        cells = maze.grid.rim
        first = rng.randrange(len(cells))
        second = (first + 1 + rng.randrange(max(len(cells) - 1, 1))) % len(cells)
        return Ends(cells[first], (cells[second],))
