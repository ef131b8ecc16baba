"""A page as a small picture.

resvg takes five times as long as Pillow over a maze's fine lines, so Pillow draws those. They go on top of the rest,
even of a mark that covers them on the page.
"""

import math
from collections.abc import Sequence
from typing import TypeGuard

from PIL import Image, ImageDraw

from mazepipe.book.pixels import page_image
from mazepipe.drawing.scene import Line, Scene, Shape, Stroke, flatten
from mazepipe.model.lattice import Point

MAZE_LINES = {"walls", "solution"}
FINE_PIXELS = 1.5
"""In a wider line, one would see that Pillow draws no ends or joins."""
OVERSAMPLING = 3


def thumbnail(scene: Scene, svg: str, width: int, height: int) -> Image.Image:
    """`svg` shows the scene, with its text as outlines."""

    def is_fine(shape: Shape) -> TypeGuard[Stroke]:
        return isinstance(shape, Stroke) and not shape.dots and shape.width * width / scene.width < FINE_PIXELS

    roles = MAZE_LINES - {shape.role for shape in scene.shapes if not is_fine(shape)}
    image = page_image(svg, width, height, without_roles=roles)
    size = width * OVERSAMPLING, height * OVERSAMPLING
    across, down = size[0] / scene.width, size[1] / scene.height
    lines: Sequence[Line] = ()
    placed: list[list[Point]] = []
    for stroke in (shape for shape in scene.shapes if shape.role in roles and is_fine(shape)):
        if stroke.lines is not lines:  # a theme may draw the same walls several times over
            lines = stroke.lines
            placed = [[(x * across, y * down) for x, y in flatten(line, 0.5 / across)] for line in lines]
        image.paste(stroke.color, mask=_coverage(placed, stroke.width * across, size).reduce(OVERSAMPLING))
    return image


def _coverage(lines: list[list[Point]], width: float, size: tuple[int, int]) -> Image.Image:
    pen, pixels = ImageDraw.Draw(mask := Image.new("L", size)), math.ceil(width)
    for line in lines:
        pen.line(line, round(255 * width / pixels), pixels)  # paler by as much as it is too wide
    return mask
