"""Lines and areas turned into pixels once, so that each frame of an animation only chooses among them."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from mazepipe.drawing.scene import Line, flatten

LEVELS = 4
"""How finely a line's edge blends into what lies under it. A GIF has few colors to spare."""
PIXELS_AT_ONCE = 1 << 20

Pixels = NDArray[np.uint8]
"""A value for each pixel of a picture, in one row."""


class Strokes:
    """Numbered lines of one width, any of which can be shown."""

    def __init__(self, lines: Iterable[tuple[int, Line]], width: float, rounded: bool, size: tuple[int, int]) -> None:
        pieces = [(number, *start, *end) for number, line in lines for start, end in pairwise(flatten(line, 0.1))]
        segments = np.array(pieces, float).reshape(-1, 5)
        if not rounded:  # upright lines snap to whole pixels, as in a still picture
            width = max(1, round(width))
            segments[:, 1:] = np.floor(segments[:, 1:] - width / 2 + 0.5001) + width / 2
        starts, ends, reach = segments[:, 1:3], segments[:, 3:], width / 2 + 0.5
        first = np.clip(np.floor(np.minimum(starts, ends) - reach), 0, size).astype(int)
        boxes = np.clip(np.ceil(np.maximum(starts, ends) + reach), 0, size).astype(int) - first
        areas = boxes.prod(axis=1)
        parts = []
        for batch in np.array_split(np.arange(len(segments)), 1 + areas.sum() // PIXELS_AT_ONCE):
            # One row for each pixel in the box around each segment.
            owner = np.repeat(batch, areas[batch])
            place = np.arange(len(owner)) - np.repeat(np.cumsum(areas[batch]) - areas[batch], areas[batch])
            pixel = first[owner] + np.stack(np.divmod(place, boxes[owner, 0])[::-1], axis=1)
            distance = _distance(pixel + 0.5, starts[owner], ends[owner], rounded)
            level = np.floor(np.minimum(reach - distance, 1) * LEVELS + 0.5001)
            found = np.stack([level, pixel[:, 1] * size[0] + pixel[:, 0], segments[owner, 0]])
            parts.append(found[:, level > 0].astype(np.int32))
        levels, pixels, numbers = np.concatenate(parts, axis=1)
        self._by_level = [(pixels[levels == level], numbers[levels == level]) for level in range(1, LEVELS + 1)]

    def paint(self, ink: Pixels, shown: NDArray[np.bool_], base: int) -> None:
        """Set each pixel under a shown line to `base` plus how much of it is covered, from 1 to LEVELS."""
        for level, (pixels, numbers) in enumerate(self._by_level, 1):
            ink[pixels[shown[numbers]]] = base + level


def _distance(
    points: NDArray[np.float64], starts: NDArray[np.float64], ends: NDArray[np.float64], rounded: bool
) -> NDArray[np.float64]:
    along, away = ends - starts, points - starts
    share = (away * along).sum(axis=1) / np.maximum((along * along).sum(axis=1), 1e-9)
    away = np.abs(away - along * np.clip(share, 0, 1)[:, None])
    distance: NDArray[np.float64] = np.sqrt((away * away).sum(axis=1)) if rounded else away.max(axis=1)
    return distance


def area_map(outlines: Iterable[tuple[int, Line]], outside: int, size: tuple[int, int]) -> NDArray[np.intp]:
    """For each pixel, the number of the last outline around it."""
    image = Image.new("I", size, outside)
    pen = ImageDraw.Draw(image)
    for number, outline in outlines:
        pen.polygon([(x + 0.001, y + 0.001) for x, y in flatten(outline, 0.1)], number)
    return np.asarray(image).ravel().astype(np.intp)
