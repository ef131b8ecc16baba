"""The base of the renderers that write a maze as a map of tiles."""

from mazepipe.extension.context import Plan
from mazepipe.extension.kinds import Renderer
from mazepipe.model.blocks import WALL, Blocks, require_rows_and_columns
from mazepipe.model.maze import Maze


class TileMapRenderer(Renderer):
    def check(self, plan: Plan) -> None:
        require_rows_and_columns(plan.grid, self.name)


def tile_map(maze: Maze) -> Blocks:
    """FLOOR and WALL tiles. What a mask leaves out is wall, or a pathfinder would walk around the maze."""
    grid = maze.grid
    if grid.lattice.solid or not grid.is_masked:
        return Blocks.of(maze)
    open_sides = bytearray(maze.open_sides)
    for cell, side in maze.openings:
        if (outside := grid.whole.neighbor(cell, side)) != cell:
            open_sides[outside] |= 1 << grid.whole.back(cell, side)
    blocks = Blocks.of(Maze(grid=grid.masked(bytes(grid.size)), open_sides=bytes(open_sides)))
    for cell in grid.blocked:
        blocks.tiles[blocks.tile_of(cell)] = WALL
    return blocks
