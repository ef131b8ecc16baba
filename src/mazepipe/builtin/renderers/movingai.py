from mazepipe.extension.context import Context
from mazepipe.formats.tile_export import TileExport
from mazepipe.model.blocks import FLOOR, WALL
from mazepipe.model.maze import Maze


class MovingAi(TileExport):
    """A square maze as a map for the MovingAI pathfinding benchmarks. The format has no place for ends."""

    name = "movingai"
    suffixes = (".map",)

    def render(self, maze: Maze, context: Context) -> bytes:
        blocks = self.tile_map(maze)
        header = f"type octile\nheight {blocks.rows}\nwidth {blocks.columns}\nmap\n"
        terrain = bytes.maketrans(bytes([FLOOR, WALL]), b".@")
        return header.encode() + b"\n".join(line.translate(terrain) for line in blocks.lines()) + b"\n"
