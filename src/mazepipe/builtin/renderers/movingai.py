from mazepipe import Context, Maze, Plan, Renderer
from mazepipe.formats.tile_export import TileOptions
from mazepipe.model.blocks import FLOOR, WALL


class MovingAi(TileOptions, Renderer):
    """A square maze as a map for the MovingAI pathfinding benchmarks. The format has no place for ends."""

    name = "movingai"
    suffixes = (".map",)

    def check(self, plan: Plan) -> None:
        self.check_tiles(plan, self.name)

    def render(self, maze: Maze, context: Context) -> bytes:
        blocks = self.tile_map(maze)
        header = f"type octile\nheight {blocks.rows}\nwidth {blocks.columns}\nmap\n"
        terrain = bytes.maketrans(bytes([FLOOR, WALL]), b".@")
        return header.encode() + b"\n".join(line.translate(terrain) for line in blocks.lines()) + b"\n"
