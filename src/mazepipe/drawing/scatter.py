"""Free places around a maze, for a theme's ornaments."""

import math
from collections.abc import Iterator
from itertools import product

from mazepipe.drawing.boxes import Box
from mazepipe.drawing.ends import ends_of, is_outside, outer_lines
from mazepipe.drawing.figure import Figure
from mazepipe.kernels.rng import Rng

ACROSS = 11
"""About how many ornaments would fit along a square picture."""
FROM_WALLS, FROM_OPENINGS = 0.3, 1.3


def scattered(figure: Figure, area: Box) -> Iterator[Box]:
    """Small square boxes, loosely spread over what the maze, its art and its openings leave of the area."""
    pitch, rng = max(1, math.sqrt(area.width * area.height) / ACROSS), Rng(figure.maze.start or 0)
    half, border = pitch * 0.17, outer_lines(figure.maze.grid, figure.proportions)
    taken = [box.grown(box.width / 5) for box in figure.art_boxes if box]
    taken += [Box.around([end.door]).grown(FROM_OPENINGS * pitch) for end in ends_of(figure.maze) if end.door]
    columns, rows = (max(1, round(side / pitch)) for side in (area.width, area.height))
    for row, column in product(range(rows + 1), range(columns + 1)):
        x, y = (min(1, max(0, (at + rng.random() * 0.7 - 0.35) / of)) for at, of in ((column, columns), (row, rows)))
        inside = area.grown(-half)
        box = Box.around([(inside.left + inside.width * x, inside.top + inside.height * y)]).grown(half)
        if not any(map(box.meets, taken)) and is_outside(box.grown(FROM_WALLS), border):
            yield box
