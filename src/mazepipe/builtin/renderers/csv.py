from typing import Literal

from pydantic import Field

from mazepipe import Context, Maze, Plan, Renderer
from mazepipe.formats.tile_export import TileOptions
from mazepipe.model.blocks import FLOOR, GOAL, START, WALL


class Csv(TileOptions, Renderer):
    """A square maze as a matrix of 0 and 1, one value a tile."""

    name = "csv"
    suffixes = (".csv",)
    wall: Literal[0, 1] = Field(1, description="The value for a wall; the other is floor.")
    marks: bool = Field(False, description="Write S for the start and G for each goal, in place of a number.")

    def check(self, plan: Plan) -> None:
        self.check_tiles(plan, self.name)

    def render(self, maze: Maze, context: Context) -> bytes:
        blocks = self.tile_map(maze)
        if self.marks:
            blocks.draw_ends(maze)
        values = bytes.maketrans(bytes([FLOOR, WALL, START, GOAL]), b"01SG" if self.wall else b"10SG")
        text = bytearray(b"," * (2 * blocks.columns - 1) + b"\n") * blocks.rows
        text[::2] = blocks.tiles.translate(values)
        return bytes(text)
