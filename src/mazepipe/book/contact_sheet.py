"""The whole book in one gray picture, as the pairs of pages that face each other."""

import io
import math
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO

from PIL import Image, ImageChops, ImageDraw, ImageFont

from mazepipe.drawing.scene import Fill, Line, Scene, Shape, Stroke, Text, Tiles, flatten, tile_fills
from mazepipe.drawing.typeface import Typeface
from mazepipe.model.lattice import Point

PIXELS = 6_000_000
"""Pages share this many, within the limits below."""
SHORTEST_PAGE, LONGEST_PAGE = 130, 520
OVERSAMPLING = 3
GROUND = 190
TOLERANCE = 64
"""Gray levels by which versions of Pillow and FreeType may differ. A moved wall changes some pixel by more."""


class ContactSheet:
    def __init__(self, page_count: int, width: float, height: float, typeface: Typeface) -> None:
        longer, wanted = max(width, height), math.sqrt(PIXELS / page_count / (width * height))
        self._scale = min(max(wanted, SHORTEST_PAGE / longer), LONGEST_PAGE / longer)
        self._size = math.ceil(width * self._scale), math.ceil(height * self._scale)
        self._gap = self._size[1] // 14 + 1
        self._pitch = 2 * self._size[0] + 1 + self._gap, self._size[1] + self._gap
        spreads = page_count // 2 + 1
        self._columns = min(spreads, math.ceil(math.sqrt(spreads * 1.3 * self._pitch[1] / self._pitch[0])))
        rows = math.ceil(spreads / self._columns)
        size = self._columns * self._pitch[0] + self._gap, rows * self._pitch[1] + self._gap
        self._image, self._typeface = Image.new("L", size, GROUND), typeface
        self._font = lru_cache(maxsize=32)(_raster_font)

    def add(self, number: int, scene: Scene) -> None:
        # The PNG renderer snaps lines to whole pixels, which at this size would turn a page black.
        page = Image.new("L", (self._size[0] * OVERSAMPLING, self._size[1] * OVERSAMPLING), 255)
        pen = ImageDraw.Draw(page)
        for shape in scene.shapes:
            self._draw(pen, shape, self._scale * OVERSAMPLING)
        row, column = divmod(number // 2, self._columns)
        left = self._gap + column * self._pitch[0] + number % 2 * (self._size[0] + 1)
        self._image.paste(page.reduce(OVERSAMPLING), (left, self._gap + row * self._pitch[1]))

    def _draw(self, pen: ImageDraw.ImageDraw, shape: Shape, scale: float) -> None:
        def points(line: Line) -> list[Point]:
            return [(x * scale, y * scale) for x, y in flatten(line, 0.3 / scale)]

        if isinstance(shape, Tiles):
            for fill in tile_fills(shape):
                self._draw(pen, fill, scale)
            return
        gray = int(shape.color[1:3], 16)
        match shape:
            case Stroke():
                pixels = math.ceil(shape.width * scale)
                paler = round(255 - (255 - gray) * shape.width * scale / pixels)  # by as much as the line is too wide
                for line in shape.lines:
                    pen.line(points(line), paler, pixels)
            case Fill():
                for outline in shape.outlines:
                    pen.polygon(points(outline), gray)
            case Text():
                font = self._font(self._typeface.font(shape.bold).path, max(1, shape.size * scale))
                anchor = {"start": "ls", "middle": "ms", "end": "rs"}[shape.anchor]
                pen.text((shape.x * scale, shape.baseline * scale), shape.text, gray, font, anchor)

    def png(self) -> bytes:
        self._image.save(file := io.BytesIO(), "PNG", compress_level=3)
        return file.getvalue()


def _raster_font(path: Path, size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


def compare_sheets(stored: BinaryIO, fresh: BinaryIO) -> str | None:
    old, new = Image.open(stored), Image.open(fresh)
    if old.size == new.size and not any(ImageChops.difference(old.convert("L"), new).histogram()[TOLERANCE:]):
        return None
    return "it shows other pages"
