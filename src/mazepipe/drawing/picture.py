"""A maze and a style become a scene."""

from collections.abc import Callable, Iterator, Sequence

from mazepipe.drawing import geometry
from mazepipe.drawing.layout import is_blocks, lay_out
from mazepipe.drawing.scene import Fill, Frame, Line, Scene, Shape, Stroke, Text, Tiles
from mazepipe.drawing.style import Style, mix
from mazepipe.drawing.units import PIXELS_PER_INCH
from mazepipe.model.blocks import Blocks
from mazepipe.model.lattice import Point
from mazepipe.model.maze import Maze

SHADES = 64
SMALLEST_MARKED_TILE = 6
"""Below this size a tile has no room for a line or a mark, and takes their color itself."""


def draw(maze: Maze, style: Style, dpi: float = PIXELS_PER_INCH) -> Scene:
    layout = lay_out(maze.grid, style, dpi)
    shapes = maze_shapes(maze, style, layout.frame, layout.wall_width)
    return Scene(layout.width, layout.height, style.background, shapes, layout.millimeters)


def maze_shapes(maze: Maze, style: Style, frame: Frame, wall_width: float) -> list[Shape]:
    """The shapes of one maze, placed by `frame`. The style's own sizes are not used."""
    if is_blocks(maze.grid, style):
        return list(_block_shapes(maze, style, frame))
    return list(_line_shapes(maze, style, frame, wall_width))


def _line_shapes(maze: Maze, style: Style, frame: Frame, wall_width: float) -> Iterator[Shape]:
    grid = maze.grid
    rounded = not grid.capabilities.square_walls
    corridor = frame.scale * (1 - 2 * geometry.WEAVE_INSET if grid.crossings else 1)
    if grid.crossings:
        # With the ground between them tinted, the corridors read as ribbons.
        ground = frame.lines([geometry.cell_outline(grid, cell) for cell in grid.cells])
        yield Fill("ground", ground, mix(style.background, style.wall_color, 0.2), abutting=True)
        yield Stroke("floor", frame.lines(geometry.corridor_lines(maze)), style.background, corridor, rounded=False)
    if style.shade:
        outlines: dict[int, list[Line]] = {}
        for cell, shade in _shades(maze):
            outlines.setdefault(shade, []).extend(geometry.floor_outlines(maze, cell))
        colors = _shade_colors(style)
        for shade in sorted(outlines):
            yield Fill("shade", frame.lines(outlines[shade]), colors[shade], abutting=True)
    if style.solution is True:
        width = (corridor - wall_width) / 4.2
        yield Stroke("solution", frame.lines(geometry.route_lines(maze)), style.solution_color, width, rounded)
    yield Stroke("walls", frame.lines(geometry.wall_lines(maze)), style.wall_color, wall_width, rounded)
    yield from _annotations(maze, style, lambda cell: frame.point(grid.center(cell)), corridor - wall_width)


def _block_shapes(maze: Maze, style: Style, frame: Frame) -> Iterator[Shape]:
    blocks = Blocks.of(maze)
    tints = [mix(color, style.background, 0.5) for color in (style.start_color, style.goal_color)]
    colors = [style.background, style.wall_color, style.solution_color, *tints]
    if style.shade:
        for cell, shade in _shades(maze):
            sides = [side for side in range(4) if maze.open_sides[cell] >> side & 1]
            for place in (blocks.tile_of(cell), *(blocks.tile_beside(cell, side) for side in sides)):
                blocks.tiles[place] = len(colors) + shade
        colors += _shade_colors(style)
    small = frame.scale < SMALLEST_MARKED_TILE
    if small and style.solution:
        blocks.draw_route(maze)
    if small and style.marks and not {maze.start, *maze.goals} <= {cell for cell, _ in maze.openings}:
        blocks.draw_ends(maze)
    yield Tiles("walls", frame.x, frame.y, frame.scale, blocks.columns, blocks.tiles, colors)
    if small:
        return
    solid = maze.grid.capabilities.tile_map
    cells = frame if solid else Frame(frame.scale * 2, *frame.point((0.5, 0.5)))
    if style.solution is True:
        route = geometry.route_lines(maze)
        yield Stroke("solution", cells.lines(route), style.solution_color, frame.scale * 0.4, rounded=False)
    yield from _annotations(maze, style, lambda cell: cells.point(maze.grid.center(cell)), frame.scale)


def _annotations(maze: Maze, style: Style, center: Callable[[int], Point], room: float) -> Iterator[Shape]:
    """The marks of the ends and the numbers of the steps, each within `room` of corridor."""
    numbered = style.solution == "numbers"
    if style.marks and maze.start is not None:
        paleness = 0.55 if numbered else 0  # pale enough to read a number on
        start = [geometry.dot(center(maze.start), room * 0.36)]
        goals = [geometry.star(center(goal), room * 0.47) for goal in maze.goals]
        yield Fill("start", start, mix(style.start_color, style.background, paleness))
        yield Fill("goal", goals, mix(style.goal_color, style.background, paleness))
    if numbered and maze.solution:
        digits = len(str(len(maze.solution) - 1))
        size = room * min(0.66, 1.62 / digits)
        for step, cell in enumerate(maze.solution):
            x, y = center(cell)
            yield Text("step", str(step), x, y + size * 0.33, size, style.solution_color)


def _shades(maze: Maze) -> Iterator[tuple[int, int]]:
    distances = maze.distances(maze.grid.cells[0] if maze.start is None else maze.start)
    farthest = max(distances) or 1
    return ((cell, steps * (SHADES - 1) // farthest) for cell, steps in enumerate(distances) if steps >= 0)


def _shade_colors(style: Style) -> Sequence[str]:
    return [mix(style.background, style.shade_color, (shade + 4) / (SHADES + 3)) for shade in range(SHADES)]
