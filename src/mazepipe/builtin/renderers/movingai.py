from mazepipe.extension.context import Context, Plan
from mazepipe.extension.kinds import Renderer
from mazepipe.model.blocks import FLOOR, WALL, require_rows_and_columns, tile_map
from mazepipe.model.maze import Maze


class MovingAi(Renderer):
    """A square maze as a map for the MovingAI pathfinding benchmarks. The format has no place for ends."""

    name = "movingai"
    suffixes = (".map",)

    def check(self, plan: Plan) -> None:
        require_rows_and_columns(plan.grid, self.name)

    def render(self, maze: Maze, context: Context) -> bytes:
        blocks = tile_map(maze)
        header = f"type octile\nheight {blocks.rows}\nwidth {blocks.columns}\nmap\n"
        terrain = bytes.maketrans(bytes([FLOOR, WALL]), b".@")
        return header.encode() + b"\n".join(line.translate(terrain) for line in blocks.lines()) + b"\n"
