"""A route through a close-up, as points of the original and as a maze of tiles."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from skimage.measure import block_reduce

from mazepipe.extension.context import Context
from mazepipe.formats.photo.ends import find_ends
from mazepipe.formats.photo.floor_plan import FloorPlan
from mazepipe.formats.photo.options import Pixel
from mazepipe.formats.photo.routes import find_route, smoothed
from mazepipe.formats.wall_map import WallMap, bounds
from mazepipe.model.maze import Maze


class Solution:
    def __init__(self, plan: FloorPlan, start: Pixel | None, goals: Sequence[Pixel]) -> None:
        self.plan = plan
        first, targets = find_ends(plan, start, goals)
        excused = np.zeros_like(plan.walls)
        for end in (first, *targets):
            excused |= plan.disk(end.spot, end.excused) if end.excused else False
        self.pixels, doubts = find_route(plan, first.spot, [end.spot for end in targets], excused)
        last = next(end for end in targets if end.spot == tuple(self.pixels[-1]))
        self.doubts = tuple(filter(None, [first.doubt, last.doubt, *doubts]))
        name = plan.close_up.name
        self.note = f"start {name(first.spot)} {first.source}; goal {name(last.spot)} {last.source}"

    def points(self) -> tuple[Pixel, ...]:
        line = smoothed(self.plan, self.pixels).tolist()
        return tuple((round(x, 1), round(y, 1)) for x, y in map(self.plan.close_up.point, [*line[:-1:2], line[-1]]))

    def line_width(self) -> float:
        return round(max(self.plan.corridor / self.plan.close_up.scale / 3.5, 1), 1)

    def as_tiles(self, context: Context) -> Maze:
        """A tile is floor if it holds no wall, and tiles are so small that those under the route hold none."""
        plan = self.plan
        size = max(int(plan.room[tuple(self.pixels.T)].min() / 1.5), 1)
        box = bounds(plan.inside)
        walls = block_reduce((plan.walls | plan.faint_lines)[box], size, np.max)
        walls |= ~block_reduce(plan.inside[box], size, np.max)
        tiles = ((self.pixels - (box[0].start, box[1].start)) // size).tolist()
        steps = [tuple(tiles[0])]
        for (row, _), (next_row, next_column) in pairwise(tiles):
            steps += [(row, next_column), (next_row, next_column)]
        walls[tuple(np.array(steps).T)] = False
        cells = _without_loops([row * walls.shape[1] + column for row, column in steps])
        maze = WallMap(walls, "tile", "").maze(context.registry)
        return maze.replace(start=cells[0], goals=(cells[-1],), solution=tuple(cells))


def _without_loops(walk: list[int]) -> list[int]:
    last_visit = {cell: index for index, cell in enumerate(walk)}
    path, index = [], 0
    while index < len(walk):
        path.append(walk[index])
        index = last_visit[walk[index]] + 1
    return path
