"""The lines of a maze in its grid's own units: walls, route and cells."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from mazepipe.drawing.polylines import Segment, join, on_one_circle, simplify, snap
from mazepipe.drawing.scene import Line, flatten
from mazepipe.kernels import outlines
from mazepipe.model.grid import Grid
from mazepipe.model.lattice import Point
from mazepipe.model.maze import Maze

WEAVE_INSET = 0.17
"""How far the walls of a woven maze stand inside their cells, which leaves room to see a corridor go under."""
ROUTE_OVERHANG = 0.35
BRIDGE_CLEARANCE = 0.14
OUTWARD = (0, -1), (1, 0), (0, 1), (-1, 0)


def extent(grid: Grid) -> tuple[float, float, float, float]:
    """The left, top, right and bottom of a grid, the bulge of its arcs included."""
    if (center := grid.lattice.arc_center()) is None:
        return grid.bounds
    sides = (simplify(grid.side_ends(cell, side), center) for cell, side in grid.border)
    xs, ys = zip(*(point for side in sides for point in flatten(side, 0.001)), strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def wall_lines(maze: Maze) -> list[Line]:
    if maze.grid.crossings:
        return join(_woven_walls(maze))
    if maze.grid.capabilities.square_walls:
        return [*outlines.square_wall_lines(maze.grid.table, maze.open_sides, maze.grid.width)]
    return join(_closed_sides(maze), maze.grid.lattice.arc_center())


def _closed_sides(maze: Maze) -> Iterator[Segment]:
    table, corners_of = maze.grid.table, maze.grid.lattice.corners
    for cell in maze.grid.cells:
        corners, open_sides = corners_of(cell), maze.open_sides[cell]
        for side in range(len(corners)):
            if not open_sides >> side & 1 and table.neighbor(cell, side) >= cell:
                yield snap(corners[side]), snap(corners[(side + 1) % len(corners)])


def _woven_walls(maze: Maze) -> Iterator[Segment]:
    grid = maze.grid
    tunnels = {cell: (1, 3) if horizontal else (0, 2) for cell, horizontal in grid.crossings}
    for cell in grid.cells:
        for side in range(4):
            inner_left, rim_left, rim_right, inner_right = map(snap, stub(grid, cell, side))
            is_open = maze.open_sides[cell] >> side & 1
            if not is_open:
                yield inner_left, inner_right
            if is_open or (side in tunnels.get(cell, ()) and _tunnel_is_open(maze, cell, side)):
                yield from ((inner_left, rim_left), (inner_right, rim_right))


def stub(grid: Grid, cell: int, side: int) -> list[Point]:
    """The corners of a woven corridor between a cell's middle and its side, from the middle out and back."""
    (x, y), (out_x, out_y), half = grid.center(cell), OUTWARD[side], 0.5 - WEAVE_INSET
    corners = (half, -half), (0.5, -half), (0.5, half), (half, half)
    return [(x + out_x * far - out_y * aside, y + out_y * far + out_x * aside) for far, aside in corners]


def _tunnel_is_open(maze: Maze, crossing: int, side: int) -> bool:
    mouth = maze.grid.whole.neighbor(crossing, side)
    return bool(maze.open_sides[mouth] >> (side + 2) % 4 & 1)


def corridor_lines(maze: Maze) -> list[Line]:
    """The middle line of every passage of a square maze, out to its openings."""
    grid = maze.grid
    segments = [(grid.center(cell), grid.center(other)) for cell, other in maze.passages()]
    segments += [(grid.center(cell), side_middle(grid, cell, side)) for cell, side in maze.openings]
    return join(segments)


def cell_outline(grid: Grid, cell: int) -> Line:
    corners = grid.lattice.corners(cell)
    return simplify([*corners, corners[0]], grid.lattice.arc_center())


def floor_outlines(maze: Maze, cell: int) -> list[Line]:
    """The part of the picture that is this cell's floor. In a woven maze that is its corridor, up to any bridge."""
    grid = maze.grid
    if not grid.crossings:
        return [cell_outline(grid, cell)]
    floor: list[Line] = [[stub(grid, cell, side)[0] for side in range(4)]]
    for side in range(4):
        if maze.open_sides[cell] >> side & 1:
            floor.append(stub(grid, cell, side))
            if (next_door := grid.whole.neighbor(cell, side)) != grid.table.neighbor(cell, side) != cell:
                floor.append(stub(grid, next_door, (side + 2) % 4))
    return floor


def side_middle(grid: Grid, cell: int, side: int) -> Point:
    start, end = grid.side_ends(cell, side)
    x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    if (center := grid.lattice.arc_center()) is not None and on_one_circle(start, end, center):
        return _along(center, (x, y), math.dist(start, center))
    return x, y


def beyond(grid: Grid, cell: int, side: int, distance: float) -> Point:
    """The point that far outside the middle of a side."""
    center, middle = grid.center(cell), side_middle(grid, cell, side)
    return _along(center, middle, math.dist(center, middle) + distance)


def _along(start: Point, toward: Point, distance: float) -> Point:
    share = distance / math.dist(start, toward)
    return start[0] + (toward[0] - start[0]) * share, start[1] + (toward[1] - start[1]) * share


def _move(grid: Grid, cell: int, other: int) -> list[list[Point]]:
    """The points that a move passes: one run of them, or two where it goes under a bridge."""
    if (center := grid.lattice.arc_center()) is not None:
        return [_round_move(grid, cell, other, center)]
    here, there = grid.center(cell), grid.center(other)
    if grid.crossings and grid.whole.side_toward(cell, other) < 0:
        visible = 0.5 + WEAVE_INSET - BRIDGE_CLEARANCE
        return [[_along(here, there, visible)], [_along(there, here, visible), there]]
    if grid.capabilities.rows_and_columns:
        return [[there]]
    return [[side_middle(grid, cell, grid.table.side_toward(cell, other)), there]]


def _walk(grid: Grid, before: list[Point], cells: Sequence[int], after: list[Point]) -> list[Line]:
    pieces = [[*before, grid.center(cells[0])]]
    for cell, other in pairwise(cells):
        onward, *beyond_the_bridge = _move(grid, cell, other)
        pieces[-1] += onward
        pieces += beyond_the_bridge
    pieces[-1] += [grid.center(cells[-1]), *after]
    return [line for piece in pieces if len(line := simplify(piece, grid.lattice.arc_center())) > 1]


def move_lines(grid: Grid, cell: int, other: int) -> list[Line]:
    """From one cell's center to its neighbor's."""
    return _walk(grid, [], (cell, other), [])


def route_lines(maze: Maze) -> list[Line]:
    """The solution from opening to opening. It breaks off short of a bridge where it goes under."""
    grid, route = maze.grid, maze.solution
    if not route:
        return []
    way_in = [beyond(grid, cell, side, ROUTE_OVERHANG) for cell, side in maze.openings if cell == route[0]]
    way_out = [beyond(grid, cell, side, ROUTE_OVERHANG) for cell, side in maze.openings if cell == route[-1]]
    return _walk(grid, way_in[:1], route, way_out[1 if len(route) == 1 else 0 :][-1:])


def _round_move(grid: Grid, cell: int, other: int, center: Point) -> list[Point]:
    """Keep to the middle of each ring, and cross straight through the gap, which may lie beside a cell's center."""
    gap = side_middle(grid, cell, grid.table.side_toward(cell, other))
    return [_along(center, gap, math.dist(center, grid.center(each))) for each in (cell, other)]


def dot(center: Point, radius: float) -> Line:
    x, y = center
    return simplify([(x + radius, y), (x, y + radius), (x - radius, y), (x, y - radius), (x + radius, y)], center)


def star(center: Point, radius: float) -> Line:
    reaches = [(radius * (0.45 if tip % 2 else 1), math.pi * tip / 5) for tip in range(10)]
    return [(center[0] + reach * math.sin(angle), center[1] - reach * math.cos(angle)) for reach, angle in reaches]
