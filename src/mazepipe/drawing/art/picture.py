"""A picture as the shapes of a scene, and reading one from a file."""

from __future__ import annotations

import io
import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from mazepipe.drawing.boxes import Box
from mazepipe.drawing.scene import Bitmap, Curve, Fill, Frame, Shape, Step, Stroke, flatten
from mazepipe.errors import InputError, in_file
from mazepipe.limits import ART_BYTES
from mazepipe.model.lattice import Point
from mazepipe.text import read_file

LONGEST_BITMAP = 1500
"""Pixels: 300 to the inch for a picture five inches wide."""


class Art(NamedTuple):
    shapes: Sequence[Shape]
    box: Box
    """Close around all its ink."""
    radius: float
    """How far its ink reaches from the middle of the box."""

    @classmethod
    def of(cls, shapes: Sequence[Shape]) -> Art:
        if not (ink := [each for shape in shapes for each in _ink(shape)]):
            raise InputError("it has no shapes to draw", suggestion="turn any text into paths, or save it as a PNG")
        box = Box.around(corner for (x, y), reach in ink for corner in ((x - reach, y - reach), (x + reach, y + reach)))
        if not 0 < box.width * box.height < math.inf:
            raise InputError("its shapes cover no area that can be drawn")
        return cls(shapes, box, max(math.dist(point, box.center) + reach for point, reach in ink))

    def mirrored(self) -> Art:
        """With left and right exchanged. It must be made of fills and strokes."""
        return Art.of([_mirrored(shape) for shape in self.shapes if isinstance(shape, Fill | Stroke)])

    def placed(self, box: Box, role: str) -> list[Shape]:
        """As large as fits, in the middle of the box."""
        scale = min(box.width / self.box.width, box.height / self.box.height)
        frame = Frame(scale, box.center[0] - self.box.center[0] * scale, box.center[1] - self.box.center[1] * scale)
        return [frame.shape(shape)._replace(role=role) for shape in self.shapes]


def _mirrored(shape: Fill | Stroke) -> Shape:
    def flipped(step: Step) -> Step:
        if isinstance(step, Curve):
            return Curve(-step.x, step.y, (-step.first[0], step.first[1]), (-step.second[0], step.second[1]))
        return -step[0], step[1]

    lines = [tuple(map(flipped, line)) for line in shape[1]]
    return shape._replace(lines=lines) if isinstance(shape, Stroke) else shape._replace(outlines=lines)


def _ink(shape: Shape) -> Iterator[tuple[Point, float]]:
    """Points along a shape, each with how far the ink reaches from it."""
    match shape:
        case Bitmap(box=box):
            yield from ((corner, 0) for corner in box.outline)
        case Fill(outlines=lines) | Stroke(lines=lines):
            reach = shape.width / 2 if isinstance(shape, Stroke) else 0
            for line in lines:
                rough = Box.around(step[:2] for step in line)
                tolerance = max(rough.width, rough.height, 1) / 500
                yield from ((point, reach) for point in flatten(line, tolerance))


def read_art(path: Path) -> Art:
    """The drawing in an SVG file, or a picture in pixels such as a PNG."""
    data = read_file(path, ART_BYTES)
    with in_file(path):
        return _parsed(data, path.suffix.lower() == ".svg" or b"<svg" in data[:1024])


@lru_cache(maxsize=64)
def _parsed(data: bytes, is_svg: bool) -> Art:
    if is_svg:
        from mazepipe.drawing.art.svg_shapes import svg_shapes

        return Art.of(svg_shapes(data))
    from mazepipe.drawing.image_files import open_image, pillow_limit

    image = open_image(data).convert("RGBA")
    if not (ink := image.getbbox()):
        raise InputError("the picture is wholly transparent")
    with pillow_limit(None):
        image = image.crop(ink)
    image.thumbnail((LONGEST_BITMAP, LONGEST_BITMAP))
    image.info.clear()
    image.save(file := io.BytesIO(), "PNG")
    return Art.of([Bitmap("art", Box(0, 0, *image.size), file.getvalue())])
