"""Mazes that the tests of both games and of the animation share."""

import mazepipe
from mazepipe.builtin.grids.tiles import Tiles

AROUND = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


class Octagons(mazepipe.GridKind):
    """Cells with eight sides, each joined to the eight around it."""

    name = "octagons"
    width: int = 5
    height: int = 5

    def cell_count(self):
        return self.width * self.height

    def neighbors(self, cell):
        y, x = divmod(cell, self.width)
        return [self.cell_at(x + right, y + down) for right, down in AROUND]

    def corners(self, cell):
        y, x = divmod(cell, self.width)
        shape = ((0.3, 0), (0.7, 0), (1, 0.3), (1, 0.7), (0.7, 1), (0.3, 1), (0, 0.7), (0, 0.3))
        return [(x + right, y + down) for right, down in shape]


GRIDS = {
    "square": {"width": 7, "height": 5},
    "hex": {"kind": "hex", "width": 6, "height": 6},
    "triangle": {"kind": "triangle", "width": 9, "height": 5},
    "polar": {"kind": "polar", "rings": 4},
    "woven": {"width": 8, "height": 8, "weave": 1},
    "masked": {"width": 11, "height": 11, "mask": {"shape": "heart"}},
    "octagons": Octagons(),
}


def tile_map(*rows):
    """`#` is a wall, S the start and each G a goal."""
    text = "".join(rows)
    grid = mazepipe.Grid(Tiles(width=len(rows[0]), height=len(rows)), bytes(char == "#" for char in text))
    goals = tuple(cell for cell, char in enumerate(text) if char == "G")
    start = text.index("S") if "S" in text else None
    return mazepipe.Maze(grid=grid, open_sides=grid.table.all_open(), start=start, goals=goals)


def keys_along(route, width, keys="wdsa"):
    by_offset = dict(zip((-width, 1, width, -1), keys, strict=True))
    return [by_offset[route[step + 1] - route[step]] for step in range(len(route) - 1)]
