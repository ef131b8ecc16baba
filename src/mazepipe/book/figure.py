"""A maze as a book draws it: worked out once in the grid's own units, then scaled for its puzzle and its answer."""

from __future__ import annotations

import math
import pickle
import zlib
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from mazepipe.book.typesetting import BLACK
from mazepipe.drawing import geometry
from mazepipe.drawing.boxes import Box
from mazepipe.drawing.picture import maze_shapes
from mazepipe.drawing.polylines import Segment, simplify
from mazepipe.drawing.scene import Fill, Frame, Line, Shape, Stroke, Tiles, flatten
from mazepipe.drawing.style import Style
from mazepipe.model.grid import Grid
from mazepipe.model.lattice import Point
from mazepipe.model.maze import Maze

ROUTE_AMONG_TILES = "#808080"
"""Between solid black walls a black route would read as one more."""
ROUTE_SHARE = 0.48
THICKEST_ROUTE = 3.5
WALL_SHARE = 0.1
THICKEST_WALL = 3.0
LARGEST_MARK = 24.0


class End(NamedTuple):
    """The start or a goal."""

    center: Point
    door: Point | None
    """The middle of the opening beside it, if it has one."""

    @property
    def outward(self) -> Point:
        assert self.door is not None
        distance = math.dist(self.center, self.door)
        return (self.door[0] - self.center[0]) / distance, (self.door[1] - self.center[1]) / distance


class Proportions(NamedTuple):
    """What decides how large a maze can be printed. It follows from the grid alone."""

    extent: Box
    corridor: float
    """From one wall's middle to the other's."""
    solid: bool

    @classmethod
    def of(cls, grid: Grid) -> Proportions:
        corridor = 1 - 2 * geometry.WEAVE_INSET if grid.crossings else 1
        return cls(Box(*geometry.extent(grid)), corridor, grid.capabilities.tile_map)

    def largest_scale(self, room: Box) -> float:
        return max(0, min(room.width / self.extent.width, room.height / self.extent.height))

    def wall_width(self, scale: float, thinnest: float) -> float:
        return 0 if self.solid else max(thinnest, min(scale * self.corridor * WALL_SHARE, THICKEST_WALL))

    def clear_width(self, scale: float, thinnest: float) -> float:
        """The blank space between two walls."""
        return max(0, scale * self.corridor - self.wall_width(scale, thinnest))


class Figure(NamedTuple):
    proportions: Proportions
    walls: list[Shape]
    route: list[Line]
    border: list[Segment]
    start: End
    goals: list[End]

    @classmethod
    def of(cls, maze: Maze) -> Figure:
        assert maze.start is not None
        grid, proportions = maze.grid, Proportions.of(maze.grid)
        doors = sorted(maze.openings, reverse=True)  # where one cell has both, the start takes the west

        def end(cell: int, which: int) -> End:
            if not (own := [door for door in doors if door[0] == cell]):
                return End(grid.center(cell), None)
            doors.remove(own[which])
            return End(grid.center(cell), geometry.side_middle(grid, *own[which]))

        walls = maze_shapes(maze, Style.model_validate({"marks": False}), Frame(1, 0, 0), WALL_SHARE)
        start, goals = end(maze.start, 0), [end(goal, -1) for goal in maze.goals]
        return cls(proportions, walls, geometry.route_lines(maze), list(_border(grid, proportions)), start, goals)

    def packed(self) -> bytes:
        """A book's figures are all held at once to be sorted, and as objects they would take fifty times the room."""
        return zlib.compress(pickle.dumps(self), 1)

    @staticmethod
    def unpacked(data: bytes) -> Figure:
        figure: Figure = pickle.loads(zlib.decompress(data))
        return figure

    def shapes(self, frame: Frame, thinnest: float, *, solved: bool = False, marked: bool = True) -> Iterator[Shape]:
        clear = self.proportions.clear_width(frame.scale, thinnest)
        *ground, walls = self.walls
        if solved:
            color, width = ROUTE_AMONG_TILES, clear * ROUTE_SHARE
            if not self.proportions.solid:
                color, width = BLACK, min(width, THICKEST_ROUTE + clear / 12)
            yield Stroke("solution", frame.lines(self.route), color, max(width, thinnest))
        else:  # the gray ground of a weave would draw the eye from the route
            yield from (self._placed(shape, frame, thinnest) for shape in ground)
        walls = self._placed(walls, frame, thinnest)
        if solved and isinstance(walls, Stroke):
            walls = walls._replace(width=max(walls.width / 2, thinnest))
        yield walls
        if marked:
            room = min(clear, LARGEST_MARK)
            yield Fill("start", [geometry.dot(frame.point(self.start.center), room * 0.33)], BLACK)
            yield Fill("goal", [geometry.star(frame.point(goal.center), room * 0.47) for goal in self.goals], BLACK)

    def _placed(self, shape: Shape, frame: Frame, thinnest: float) -> Shape:
        match shape:
            case Stroke(role="walls"):
                width = self.proportions.wall_width(frame.scale, thinnest)
                return shape._replace(lines=frame.lines(shape.lines), width=width)
            case Stroke():
                return shape._replace(lines=frame.lines(shape.lines), width=max(shape.width * frame.scale, thinnest))
            case Fill():
                return shape._replace(outlines=frame.lines(shape.outlines))
            case _:
                assert isinstance(shape, Tiles)
                return shape._replace(x=frame.x, y=frame.y, size=frame.scale)


def _border(grid: Grid, proportions: Proportions) -> Iterator[Segment]:
    if proportions.solid:
        corners = flatten(proportions.extent.outline, 1)
        yield from zip(corners, [*corners[1:], corners[0]], strict=True)
        return
    for cell, side in grid.border:
        points = flatten(simplify(grid.side_ends(cell, side), grid.lattice.arc_center()), 0.02)
        yield from pairwise(points)


class Puzzle(NamedTuple):
    """What the book keeps of one maze."""

    set_name: str
    position: int
    """Its index in its set."""
    grid: str
    difficulty: int
    is_shaped: bool
    """Whether it is round or masked, which makes a better ornament than a rectangle."""
    has_tunnels: bool
    packed_figure: bytes

    @classmethod
    def of(cls, maze: Maze, set_name: str, index: int) -> Puzzle:
        grid, figure = maze.grid, Figure.of(maze)
        is_shaped = (grid.is_masked and not grid.capabilities.tile_map) or grid.lattice.arc_center() is not None
        return cls(
            set_name, index, str(grid), maze.stats.difficulty or 0, is_shaped, bool(grid.crossings), figure.packed()
        )

    def figure(self) -> Figure:
        return Figure.unpacked(self.packed_figure)
