"""Fills and strokes as hard-edged pixels. A drawing library would do it differently from release to release."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mazepipe.drawing.art.picture import Art
from mazepipe.drawing.scene import Fill, Frame, Shape, Stroke, flatten
from mazepipe.model.masking import Flags, Numbers

AREA = 900 * 900
LONGEST_SIDE = 6000
FINENESS = 16
"""Corners are rounded to this many places a pixel, so that the last bit of a sine has no say."""
THINNEST_LINE = 1.5

_SLOPES = np.arange(-10, 10) / 10
_HALF_CIRCLE = np.column_stack([1 - _SLOPES**2, 2 * _SLOPES]) / (1 + _SLOPES**2)[:, None]
CIRCLE = np.concatenate([_HALF_CIRCLE, -_HALF_CIRCLE])


def height_for(aspect: float) -> float:
    """How many pixels high a shape is worked on."""
    return min(math.sqrt(AREA / aspect), LONGEST_SIDE, LONGEST_SIDE / aspect)


def painted(shapes: Sequence[Shape]) -> Image.Image:
    """The shapes in their colors, on a transparent ground that is just large enough."""
    box = Art.of(shapes).box
    scale = height_for(box.width / box.height) / box.height
    frame = Frame(scale, -box.left * scale, -box.top * scale)
    pixels = np.zeros((int(box.height * scale + 0.501) or 1, int(box.width * scale + 0.501) or 1, 4), np.uint8)
    for shape in map(frame.shape, shapes):
        if isinstance(shape, Fill | Stroke) and (loops := [*_loops(shape)]):
            left, top, turns = _windings(loops, *pixels.shape[:2])
            inside = turns % 2 == 1 if isinstance(shape, Fill) and shape.even_odd else turns != 0
            area = pixels[top : top + len(inside), left : left + inside.shape[1]]
            area[inside] = *bytes.fromhex(shape.color[1:]), 255
    return Image.fromarray(pixels)


def covered(shapes: Sequence[Shape]) -> Flags:
    return np.asarray(painted(shapes).getchannel("A")) > 0


def _loops(shape: Fill | Stroke) -> Iterator[Numbers]:
    """A stroke is a disc at each corner and a strip between them, all of which run the same way round."""
    if isinstance(shape, Fill):
        yield from (np.array(flatten(line, 0.1)) for line in shape.outlines)
        return
    radius = max(shape.width, THINNEST_LINE) / 2
    for line in shape.lines:
        points = np.array(flatten(line, 0.1))
        yield from points[:, None] + CIRCLE * radius
        for start, end in pairwise(points):
            x, y = end - start
            aside = np.array([y, -x]) * radius / (math.sqrt(x * x + y * y) or 1)
            yield np.array([start + aside, end + aside, end - aside, start - aside])


def _windings(loops: list[Numbers], rows: int, columns: int) -> tuple[int, int, NDArray[np.int32]]:
    """How often the loops go round each pixel's middle, for the part of the picture that they reach, and its corner."""
    ends = [np.concatenate([loop[1:], loop[:1]]) for loop in loops]
    (x1, y1), (x2, y2) = (np.rint(np.concatenate(each).T * FINENESS) / FINENESS - 0.5 for each in (loops, ends))
    first, stop = (np.ceil(y).clip(0, rows).astype(int) for y in (np.minimum(y1, y2), np.maximum(y1, y2)))
    edge = np.repeat(np.arange(len(first)), stop - first)
    if not len(edge):
        return 0, 0, np.zeros((0, 0), np.int32)
    row = np.arange(len(edge)) - np.searchsorted(edge, edge) + first[edge]
    column = np.ceil(x1[edge] + (row - y1[edge]) * (x2 - x1)[edge] / (y2 - y1)[edge]).clip(0, columns).astype(int)
    left, top = int(column.min()), int(row.min())
    crossings = np.zeros((row.max() - top + 1, column.max() - left + 1), np.int32)
    np.add.at(crossings, (row - top, column - left), np.where(y2 > y1, 1, -1)[edge])
    return left, top, crossings.cumsum(axis=1, dtype=np.int32)[:, :-1]
