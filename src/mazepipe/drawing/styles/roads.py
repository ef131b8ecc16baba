"""Corridors as outlined roads: a wide line in the walls' color, under a narrower one in the floor's."""

import cmath
from collections.abc import Iterable, Iterator
from itertools import pairwise

from mazepipe.drawing import geometry
from mazepipe.drawing.boxes import Box
from mazepipe.drawing.curves import Rounder
from mazepipe.drawing.look import Look
from mazepipe.drawing.polylines import chains, links_of, snap
from mazepipe.drawing.scene import Fill, Line, Shape, Stroke
from mazepipe.drawing.styles.base import Pen, Style, Tint
from mazepipe.drawing.styles.lines import GROUND_SHARE
from mazepipe.drawing.units import mix
from mazepipe.model.lattice import Point
from mazepipe.model.maze import Maze

CURVE = 0.36
SHADOW, SHADOW_SHARE = 0.13, 0.3
"""How far a bridge's shadow falls on the road beneath, and how much of the walls' color it has."""


class RoadStyle(Style):
    corridor = 1 - 2 * geometry.WEAVE_INSET

    def __init__(self, maze: Maze, look: Look) -> None:
        super().__init__(maze, look)
        self._rounder = Rounder(CURVE, maze.grid.lattice.arc_center())
        self._mouths: list[tuple[Point, Point]] = []
        self._roads = {cell: self._roads_in(cell) for cell in maze.grid.cells}

    def _roads_in(self, cell: int) -> list[Line]:
        """The middle lines of a cell's roads, from its sides inward. Those that leave the picture become mouths."""
        maze, grid, center = self.maze, self.grid, snap(self.grid.center(cell))
        segments, turnoffs, mouths = [], set(), []
        for side in geometry.sides_in(maze.open_sides[cell]):
            gap = snap(geometry.side_middle(grid, cell, side))
            turnoffs.add(turnoff := snap(geometry.turnoff(grid, cell, gap)))
            match grid.side_kind(cell, side):
                case "border" | "seam":
                    mouths.append((turnoff, gap))
                case "tunnel":
                    segments.append((turnoff, grid.center(grid.whole.neighbor(cell, side))))
                case _:
                    segments.append((turnoff, gap))
        if len(turnoffs) < 2 or cell == maze.start or cell in maze.goals:
            turnoffs.add(center)
        segments += pairwise(sorted(turnoffs, key=lambda point: self._angle(point, center)))
        links = links_of(segment for segment in segments if segment[0] != segment[1])
        corners = {} if mouths else self._rounder.corners(links)
        self._mouths += mouths
        return [self._rounder.line(points, corners) for points in chains(links)] or [(center, center)]

    def _angle(self, point: Point, center: Point) -> float:
        """How far along its ring a point lies from its cell's center."""
        origin = complex(*self.grid.lattice.arc_center() or center)
        return cmath.phase((complex(*point) - origin) * (complex(*center) - origin).conjugate())

    def under(self, pen: Pen, tints: Iterable[Tint]) -> Iterator[Shape]:
        look, roads = self.look, pen.frame.lines([line for lines in self._roads.values() for line in lines])
        for role, color, width in (
            ("walls", look.wall_color, pen.clear + 2 * pen.wall),
            ("floor", look.floor, pen.clear),
        ):
            yield Stroke(role, roads, color, width)
            yield Fill(role, pen.frame.lines([self._mouth(*mouth, width, pen) for mouth in self._mouths]), color)
        yield from self._tinted(pen, tints)
        shadows = [self._beside(*rail, SHADOW + pen.wall / 2 / pen.frame.scale) for rail in self._rails()]
        yield Fill("shadow", pen.frame.lines(shadows), mix(look.floor, look.wall_color, SHADOW_SHARE))

    def _tinted(self, pen: Pen, tints: Iterable[Tint]) -> Iterator[Shape]:
        bridges, decks = {cell for cell, _ in self.grid.crossings}, dict[int, tuple[str, str]]()
        for role, cells, color, is_route in tints:
            lines = (
                self._route(-self.corridor / 2) if is_route else [line for cell in cells for line in self._roads[cell]]
            )
            yield Stroke(role, pen.frame.lines(lines), color, pen.clear)
            decks = decks or dict.fromkeys(sorted(bridges), ("floor", self.look.floor))
            decks |= dict.fromkeys(sorted(bridges.intersection(cells)), (role, color))
        for cell, (role, color) in decks.items():  # or a bridge would have the tint of the road beneath it
            yield Fill(role, pen.frame.lines([self._deck(cell, pen)]), color)

    def _deck(self, cell: int, pen: Pen) -> Line:
        return Box.around([self.grid.center(cell)]).grown(pen.clear / 2 / pen.frame.scale).outline

    def _mouth(self, turnoff: Point, gap: Point, width: float, pen: Pen) -> Line:
        """A road's last stretch, which is cut off square so that it stays open."""
        start, way = complex(*turnoff), complex(*gap) - complex(*turnoff)
        past_the_round_end = (pen.clear / 2 + pen.wall * 1.2) / pen.frame.scale
        ahead, aside = way * max(1, past_the_round_end / abs(way)), 0.5j * width / pen.frame.scale * way / abs(way)
        return [
            (each.real, each.imag)
            for each in (start - aside, start + ahead - aside, start + ahead + aside, start + aside)
        ]

    def _rails(self) -> Iterator[tuple[Point, Point]]:
        """The sides of bridges that a road runs under."""
        for cell, _ in self.grid.crossings:
            for side in range(4):
                if geometry.has_tunnel_beneath(self.maze, cell, side):
                    left, _, _, right = geometry.stub(self.grid, cell, side)
                    yield left, right

    @staticmethod
    def _beside(left: Point, right: Point, depth: float) -> Line:
        way = complex(*right) - complex(*left)
        out = -1j * depth * way / abs(way)
        return [left, (left[0] + out.real, left[1] + out.imag), (right[0] + out.real, right[1] + out.imag), right]

    def over(self, pen: Pen) -> Iterator[Shape]:
        if self.grid.crossings:
            yield Stroke("walls", pen.frame.lines(list(self._rails())), self.look.wall_color, pen.wall, rounded=False)

    def route(self) -> list[Line]:
        return self._route(geometry.ROUTE_OVERHANG)

    def _route(self, overhang: float) -> list[Line]:
        return [self._rounder.smooth(points) for points in geometry.route_points(self.maze, overhang)]


class RoundedWovenStyle(RoadStyle):
    """Woven corridors have walls of their own, so with curved corners they are roads on a tinted ground."""

    def under(self, pen: Pen, tints: Iterable[Tint]) -> Iterator[Shape]:
        links = links_of(geometry.rim(self.grid))
        corners = self._rounder.corners(links)
        ground = pen.frame.lines([self._rounder.line(points, corners) for points in chains(links)])
        yield Fill("ground", ground, mix(self.look.floor, self.look.wall_color, GROUND_SHARE), even_odd=True)
        yield from super().under(pen, tints)
