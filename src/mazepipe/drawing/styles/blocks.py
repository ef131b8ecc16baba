"""Walls as tiles that are as wide as the corridors."""

from collections.abc import Iterable, Iterator, Sequence

from mazepipe.drawing import geometry
from mazepipe.drawing.boxes import Box
from mazepipe.drawing.polylines import join
from mazepipe.drawing.scene import Fill, Line, Shape, Stroke, Tiles
from mazepipe.drawing.styles.base import Pen, Proportions, Style, Tint
from mazepipe.drawing.units import mix
from mazepipe.model.blocks import Blocks, require_rows_and_columns
from mazepipe.model.grid import Grid

SMALLEST_MARKED_TILE = 6
"""Below this many pixels a tile has no room for a line or a mark, and takes their color itself."""


class BlockStyle(Style):
    @classmethod
    def proportions(cls, grid: Grid) -> Proportions:
        require_rows_and_columns(grid, "style: blocks", instead="another style")
        cells = Box(0, 0, grid.width, grid.height)
        return Proportions(cells, 1, True) if grid.capabilities.tile_map else Proportions(cells.grown(0.25), 0.5, True)

    def under(self, pen: Pen, tints: Iterable[Tint]) -> Iterator[Shape]:
        return self._shapes(pen, *self._tinted(tints))

    def over(self, pen: Pen) -> Iterable[Shape]:
        return ()

    def route_stroke(self, pen: Pen, lines: Sequence[Line]) -> Stroke:
        return super().route_stroke(pen, lines)._replace(width=pen.clear * 0.4, rounded=False)

    def miniature(self, pen: Pen, tints: Iterable[Tint], solved: bool) -> list[Shape] | None:
        if pen.clear >= SMALLEST_MARKED_TILE:
            return None
        maze, (blocks, colors) = self.maze, self._tinted(tints)
        if solved:
            blocks.draw_route(maze)
        if self.look.marks and not {maze.start, *maze.goals} <= {cell for cell, _ in maze.openings}:
            blocks.draw_ends(maze)
        return list(self._shapes(pen, blocks, colors))

    def _tinted(self, tints: Iterable[Tint]) -> tuple[Blocks, list[str]]:
        """The tiles, and the color of each kind."""
        look, blocks = self.look, Blocks.of(self.maze)
        if not look.pillars:
            blocks.clear_pillars()
        ends = [mix(color, look.floor, 0.5) for color in (look.start_color, look.goal_color)]
        colors = [look.floor, look.wall_color, look.solution_color, *ends]
        kinds: dict[int, int] = {}
        for tint in tints:
            kinds |= dict.fromkeys(tint.cells, len(colors))
            colors.append(tint.color)
        for cell, kind in sorted(kinds.items()):  # so a gap has the tint of the later of its two cells
            gaps = (blocks.tile_beside(cell, side) for side in geometry.sides_in(self.maze.open_sides[cell]))
            for place in (blocks.tile_of(cell), *gaps):
                blocks.tiles[place] = kind
        return blocks, colors

    def _shapes(self, pen: Pen, blocks: Blocks, colors: list[str]) -> Iterator[Shape]:
        extent = self.proportions(self.grid).extent
        if self.look.floor_color:
            floor = [extent.outline] if self.grid.capabilities.tile_map else join(geometry.rim(self.grid))
            yield Fill("floor", pen.frame.lines(floor), self.look.floor_color, even_odd=True)
        yield Tiles("walls", *pen.frame.point(extent[:2]), pen.clear, blocks.columns, blocks.tiles, colors)
