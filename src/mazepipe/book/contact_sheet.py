"""The whole book in one gray picture, as the pairs of pages that face each other."""

import io
import math
from typing import BinaryIO

from PIL import Image, ImageChops, ImageFilter
from PIL.PngImagePlugin import PngInfo

from mazepipe.book.pixels import page_image

PIXELS = 6_000_000
"""Pages share this many, within the limits below."""
SHORTEST_PAGE, LONGEST_PAGE = 130, 520
GROUND = 190
RENDERER = "Renderer"
TOLERANCE = 64
"""Gray levels by which versions of resvg may differ. A moved wall changes some pixel by more."""


class ContactSheet:
    def __init__(self, page_count: int, width: float, height: float) -> None:
        longer, wanted = max(width, height), math.sqrt(PIXELS / page_count / (width * height))
        scale = min(max(wanted, SHORTEST_PAGE / longer), LONGEST_PAGE / longer)
        self._size = math.ceil(width * scale), math.ceil(height * scale)
        self._gap = self._size[1] // 14 + 1
        self._pitch = 2 * self._size[0] + 1 + self._gap, self._size[1] + self._gap
        spreads = page_count // 2 + 1
        self._columns = min(spreads, math.ceil(math.sqrt(spreads * 1.3 * self._pitch[1] / self._pitch[0])))
        rows = math.ceil(spreads / self._columns)
        size = self._columns * self._pitch[0] + self._gap, rows * self._pitch[1] + self._gap
        self._image = Image.new("L", size, GROUND)

    def add(self, number: int, svg: str) -> None:
        row, column = divmod(number // 2, self._columns)
        left = self._gap + column * self._pitch[0] + number % 2 * (self._size[0] + 1)
        self._image.paste(page_image(svg, *self._size), (left, self._gap + row * self._pitch[1]))

    def png(self) -> bytes:
        (notes := PngInfo()).add_text(RENDERER, "resvg")
        self._image.save(file := io.BytesIO(), "PNG", compress_level=3, pnginfo=notes)
        return file.getvalue()


def compare_sheets(stored: BinaryIO, fresh: BinaryIO) -> str | None:
    pair = Image.open(stored), Image.open(fresh)
    # The first release drew its sheets another way, so they match only from a distance.
    blur = ImageFilter.BoxBlur(0 if RENDERER in pair[0].info else 4)
    old, new = (image.convert(pair[1].mode).filter(blur) for image in pair)
    if old.size == new.size and not any(ImageChops.difference(old, new).convert("L").histogram()[TOLERANCE:]):
        return None
    return "it shows other pages"
