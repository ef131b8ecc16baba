"""A replay as palette images: each pixel is a cell's tint under one of four inks."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from PIL import Image

from mazepipe.drawing import geometry
from mazepipe.drawing.animation.replay import CLOSED, FLOOR, OPEN, RULED_OUT, SIDES, TUNNEL, UNCARVED, Replay
from mazepipe.drawing.animation.stencils import LEVELS, Pixels, Strokes, area_map
from mazepipe.drawing.backends.raster import pixel_size, to_image
from mazepipe.drawing.layout import lay_out
from mazepipe.drawing.polylines import simplify
from mazepipe.drawing.scene import Fill, Line, Scene, flatten
from mazepipe.drawing.style import Style, mix
from mazepipe.model.grid import Grid
from mazepipe.model.maze import Maze

GROUND, SOLID = RULED_OUT + 1, RULED_OUT + 2
"""Two tints beside the states of a cell: between woven corridors, and a tile map's walls."""
TINTS = SOLID + 1
ROUTE_INK, WALL_INK, START_INK, GOAL_INK = range(0, 4 * LEVELS, LEVELS)
HALF_CORRIDOR = 0.5 - geometry.WEAVE_INSET
ROUTE_PIECE = 0.5


def palette(style: Style) -> bytes:
    paper = style.background
    grays = [mix(paper, style.wall_color, share) for share in (0.3, 0.35, 0.2)]
    working, searched = (
        [mix(paper, color, share) for share in (0.4, 1)] for color in (style.shade_color, style.goal_color)
    )
    tints = [paper, grays[0], *working, *searched, *grays[1:], style.wall_color]
    inks = style.solution_color, style.wall_color, style.start_color, style.goal_color
    inked = [mix(tint, ink, level / LEVELS) for ink in inks for level in range(1, LEVELS + 1) for tint in tints]
    return b"".join(bytes.fromhex(color[1:]) for color in tints + inked)


class Painter:
    """Draws the moments of one maze."""

    def __init__(self, maze: Maze, style: Style) -> None:
        grid, layout = maze.grid, lay_out(maze.grid, style)
        self._grid, self._frame, self._palette = grid, layout.frame, palette(style)
        self._size = size = pixel_size(layout.width, layout.height)
        rounded = not grid.capabilities.rows_and_columns
        room = layout.frame.scale * (2 * HALF_CORRIDOR if grid.crossings else 1) - layout.wall_width

        self._areas = area_map(self._placed(_areas(grid)), -1, size)
        self._walls = Strokes(self._placed(_walls(grid)), layout.wall_width, rounded, size)
        self._flanks = Strokes(self._placed(_flanks(grid)), layout.wall_width, rounded, size)
        route, route_width = list(_route(maze)), max(room / 3, min(room * 0.6, 3))  # bolder where cells are tiny
        self._route = Strokes(self._placed(enumerate(route)), route_width, rounded, size)
        self._route_pieces = np.arange(len(route))
        self._ends: Pixels = np.zeros(len(self._areas), np.uint8)
        if maze.start is not None:
            center = [self._frame.point(grid.center(cell)) for cell in (maze.start, *maze.goals)]
            self._mark([geometry.dot(center[0], max(room * 0.36, 2))], START_INK)
            self._mark([geometry.star(goal, max(room * 0.47, 3)) for goal in center[1:]], GOAL_INK)
        self._end_pixels = np.flatnonzero(self._ends)

    def _placed(self, lines: Iterator[tuple[int, Line]]) -> Iterator[tuple[int, Line]]:
        return ((number, self._frame.lines([line])[0]) for number, line in lines)

    def _mark(self, outlines: list[Line], ink: int) -> None:
        white_on_black = to_image(Scene(*self._size, "#000000", [Fill("mark", outlines, "#ffffff")]))
        levels = np.asarray(white_on_black.getchannel(0).point(lambda level: round(level * LEVELS / 255))).ravel()
        self._ends[levels > 0] = levels[levels > 0] + ink

    def paint(self, replay: Replay) -> Image.Image:
        sides = np.frombuffer(replay.sides, np.uint8)
        ink = np.zeros(len(self._areas), np.uint8)
        self._route.paint(ink, self._route_pieces < replay.route_share * len(self._route_pieces), ROUTE_INK)
        self._walls.paint(ink, sides != OPEN, WALL_INK)
        self._flanks.paint(ink, sides != CLOSED, WALL_INK)
        if replay.shows_ends:
            ink[self._end_pixels] = self._ends[self._end_pixels]
        image = Image.frombytes("P", self._size, (self._tints(replay)[self._areas] + ink * TINTS).tobytes())
        image.putpalette(self._palette)
        return image

    def _tints(self, replay: Replay) -> Pixels:
        """The tint of each area, in the order that `_areas` numbers them; the last is the outside's."""
        grid, cells = self._grid, np.array(replay.cells, np.uint8)
        if grid.capabilities.tile_map and grid.blocked_bytes:
            cells[np.frombuffer(grid.blocked_bytes, np.uint8) > 0] = SOLID
        tints = [cells]
        if grid.crossings:
            cells[cells == UNCARVED] = GROUND
            sides = np.frombuffer(replay.sides, np.uint8).reshape(-1, SIDES)
            for side, offset in enumerate((grid.width, -1, -grid.width, 1)):
                states = sides[:, side]
                tints.append(np.select([states == OPEN, states == TUNNEL], [cells, np.roll(cells, offset)], GROUND))
            tints.append(np.array([GROUND], np.uint8))
        return np.concatenate([*tints, np.array([FLOOR], np.uint8)])


def _areas(grid: Grid) -> Iterator[tuple[int, Line]]:
    """Each cell. A woven one is ground, and on it a middle and four stubs of corridor."""
    for cell in range(grid.size) if grid.capabilities.tile_map else grid.cells:
        yield 5 * grid.size if grid.crossings else cell, geometry.cell_outline(grid, cell)
    for cell in grid.cells if grid.crossings else ():
        stubs = [geometry.stub(grid, cell, side) for side in range(4)]
        yield from (((side + 1) * grid.size + cell, stub) for side, stub in enumerate(stubs))
        yield cell, [stub[0] for stub in stubs]


def _walls(grid: Grid) -> Iterator[tuple[int, Line]]:
    """What stands on a side unless it is open."""
    for cell in () if grid.capabilities.tile_map else grid.cells:
        corners = grid.lattice.corners(cell)
        for side, ends in enumerate(pairwise([*corners, corners[0]])):
            if grid.crossings:
                yield cell * SIDES + side, geometry.stub(grid, cell, side)[::3]
            elif grid.table.neighbor(cell, side) >= cell:
                yield cell * SIDES + side, simplify(ends, grid.lattice.arc_center())


def _flanks(grid: Grid) -> Iterator[tuple[int, Line]]:
    """The walls along a woven corridor's stubs."""
    for cell in grid.cells if grid.crossings else ():
        for side in range(4):
            stub = geometry.stub(grid, cell, side)
            yield from ((cell * SIDES + side, flank) for flank in (stub[:2], stub[2:]))


def _route(maze: Maze) -> Iterator[Line]:
    """The solution in pieces of about one length, so that it grows at an even pace."""
    for line in geometry.route_lines(maze):
        for start, end in pairwise(flatten(line, 0.01)):
            yield from pairwise(np.linspace(start, end, 2 + int(math.dist(start, end) / ROUTE_PIECE)).tolist())
