"""How the passages of a maze join its cells."""

from mazepipe.errors import InvalidMazeError
from mazepipe.kernels import measuring, trees
from mazepipe.model.grid import Grid
from mazepipe.model.route import Route


class Connections:
    """Making one checks the walls. Copies of a maze share it for as long as they keep its passages."""

    def __init__(self, grid: Grid, open_sides: bytes, sound_sides: bytes | None = None) -> None:
        """`sound_sides` are known to be right, so only the cells that differ from them need a look."""
        if len(open_sides) != grid.size:
            raise InvalidMazeError(f"open_sides has {len(open_sides)} bytes for {grid.size} cells")
        self._grid = grid
        is_uncarved = sound_sides is None and grid.table.usable > 1 and open_sides.count(0) == grid.size
        self._tree = None if is_uncarved else trees.rooted_tree(grid.table, open_sides)
        self.is_perfect = self._tree is not None
        if not (is_uncarved or self.is_perfect):
            cell = measuring.first_bad_cell(grid.table, open_sides, sound_sides or bytes(grid.size))
            if cell >= 0:
                raise InvalidMazeError(
                    f"cell {cell} disagrees with a neighbor about a wall, or has a side open that it lacks"
                )
        self._part_count = 1 if self.is_perfect else None

    def part_count(self, open_sides: bytes) -> int:
        if self._part_count is None:
            self._part_count = measuring.part_count(self._grid.table, open_sides)
        return self._part_count

    def take_route(self, start: int, goal: int) -> Route | None:
        """The route in a perfect maze, with no search. It is given only once, since that frees a byte a cell."""
        tree, self._tree = self._tree, None
        return None if tree is None else Route(trees.only_route(self._grid.table, tree, start, goal))
