"""A scene as pixels: upright lines snap to whole pixels, and everything else is antialiased."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from PIL import Image, ImageDraw

from mazepipe.drawing.fonts import raster_font
from mazepipe.drawing.scene import Fill, Frame, Scene, Stroke, Text, Tiles, flatten
from mazepipe.limits import PIXELS
from mazepipe.model.lattice import Point

OVERSAMPLING = 4
OVERSAMPLED_PIXELS = 160_000_000
"""A larger picture is oversampled less, to stay within this much memory."""


def pixel_size(width: float, height: float) -> tuple[int, int]:
    size = max(1, round(width)), max(1, round(height))
    PIXELS.check(size[0] * size[1], f"a picture of {size[0]:,} x {size[1]:,}", "Lower cell_size, margin or dpi.")
    return size


def to_image(scene: Scene) -> Image.Image:
    """An RGB image or, for tiles alone, a palette image, which is smaller and saves faster."""
    size, background = pixel_size(scene.width, scene.height), scene.background or "#ffffff"
    if len(scene.shapes) == 1 and isinstance(tiles := scene.shapes[0], Tiles):
        image = _tile_image(tiles)
        left, top = _whole(tiles.x), _whole(tiles.y)
        if image.size == size:
            return image
        page = Image.new("P", size, 0)
        page.putpalette(image.getpalette() or [])
        page.paste(image, (left, top))
        return page
    image = Image.new("RGB", size, background)
    pen = ImageDraw.Draw(image)
    for shape in scene.shapes:
        match shape:
            case Tiles():
                image.paste(_tile_image(shape), (_whole(shape.x), _whole(shape.y)))
            case Text():
                _write(pen, shape)
            case Stroke(rounded=False) if _is_upright(shape):
                _draw_upright(pen, shape)
            case Fill(abutting=True):
                for outline in shape.outlines:
                    pen.polygon([(x - 0.25, y - 0.25) for x, y in flatten(outline, 0.1)], shape.color)
            case _:
                _draw_smooth(image, shape)
    return image


def _whole(value: float) -> int:
    return math.floor(value + 0.5001)  # round() would send halves alternately up and down


def _tile_image(tiles: Tiles) -> Image.Image:
    rows = len(tiles.tiles) // tiles.columns
    image = Image.frombuffer("P", (tiles.columns, rows), tiles.tiles, "raw", "P", 0, 1)
    if tiles.size != 1:
        image = image.resize(pixel_size(tiles.columns * tiles.size, rows * tiles.size), Image.Resampling.NEAREST)
    used = next((color for color in range(len(tiles.colors) - 1, 0, -1) if color in tiles.tiles), 1)
    image.putpalette(b"".join(bytes.fromhex(color[1:]) for color in tiles.colors[: used + 1]))
    return image


def _is_upright(stroke: Stroke) -> bool:
    return all(
        len(end) == 2 and (start[0] == end[0] or start[1] == end[1])
        for line in stroke.lines
        for start, end in pairwise(line)
    )


def _draw_upright(pen: ImageDraw.ImageDraw, stroke: Stroke) -> None:
    width, color = max(1, _whole(stroke.width)), tuple(bytes.fromhex(stroke.color[1:]))
    for line in stroke.lines:
        corners = [(_whole(point[0] - width / 2), _whole(point[1] - width / 2)) for point in line]
        for ends in pairwise(corners):
            (left, top), (right, bottom) = sorted(ends)
            pen.rectangle((left, top, right + width - 1, bottom + width - 1), color)


def _draw_smooth(image: Image.Image, shape: Stroke | Fill) -> None:
    """Draw the shape larger than life on a mask, shrink that, and pour the color through it."""
    lines, reach = (shape.lines, shape.width / 2) if isinstance(shape, Stroke) else (shape.outlines, 0)
    flat = [flatten(line, 0.03) for line in lines]
    left, top, right, bottom = _box(flat, reach + 1, image.size)
    if left >= right or top >= bottom:
        return
    factor = max(1, min(OVERSAMPLING, math.isqrt(OVERSAMPLED_PIXELS // ((right - left) * (bottom - top)))))
    mask = Image.new("L", ((right - left) * factor, (bottom - top) * factor))
    pen, frame = ImageDraw.Draw(mask), Frame(factor, -left * factor, -top * factor)
    radius = max(reach * factor - 0.5, 0.01)  # Pillow paints a shape's edge pixels too
    for line in flat:
        points = [frame.point(point) for point in line]
        if isinstance(shape, Fill):
            pen.polygon(points, 255)
            continue
        for (x, y), (next_x, next_y) in pairwise(points):
            share = radius / (math.hypot(next_x - x, next_y - y) or 1)
            dx, dy = (next_y - y) * share, (x - next_x) * share
            pen.polygon([x + dx, y + dy, next_x + dx, next_y + dy, next_x - dx, next_y - dy, x - dx, y - dy], 255)
        for x, y in points:
            pen.ellipse((x - radius, y - radius, x + radius, y + radius), 255)
    image.paste(shape.color, (left, top, right, bottom), mask.reduce(factor))


def _box(lines: Sequence[Sequence[Point]], reach: float, size: tuple[int, int]) -> tuple[int, int, int, int]:
    xs, ys = [x for line in lines for x, _ in line] or [0], [y for line in lines for _, y in line] or [0]
    return (
        max(0, math.floor(min(xs) - reach)),
        max(0, math.floor(min(ys) - reach)),
        min(size[0], math.ceil(max(xs) + reach)),
        min(size[1], math.ceil(max(ys) + reach)),
    )


def _write(pen: ImageDraw.ImageDraw, text: Text) -> None:
    # Step numbers use ten glyphs thousands of times, so each is rasterized once.
    glyphs = [_glyph(char, text.size, text.bold) for char in text.text]
    x = text.x - sum(glyph.advance for glyph in glyphs) * {"start": 0, "middle": 0.5, "end": 1}[text.anchor]
    color, baseline = tuple(bytes.fromhex(text.color[1:])), _whole(text.baseline)
    for mask, left, top, advance in glyphs:
        pen.bitmap((_whole(x) + left, baseline + top), mask, color)
        x += advance


class _Glyph(NamedTuple):
    mask: Image.Image
    left: int
    top: int
    advance: float


@lru_cache(maxsize=512)
def _glyph(char: str, size: float, bold: bool) -> _Glyph:
    font, pad = raster_font(size, "Bold" if bold else "Semibold"), math.ceil(size)
    mask = Image.new("L", (3 * pad, 2 * pad))
    ImageDraw.Draw(mask).text((pad, pad), char, 255, font, anchor="ls")
    ink = mask.getbbox() or (0, 0, 1, 1)
    return _Glyph(mask.crop(ink), ink[0] - pad, ink[1] - pad, font.getlength(char))
