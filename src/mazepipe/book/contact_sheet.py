"""The whole book in one picture, as the pairs of pages that face each other."""

import math

from PIL import Image

from mazepipe.book.thumbnail import thumbnail
from mazepipe.drawing.backends.png import to_png
from mazepipe.drawing.scene import Scene
from mazepipe.drawing.units import PIXELS_PER_INCH

PIXELS = 6_000_000
"""Pages share this many, within the limits below."""
SHORTEST_PAGE, LONGEST_PAGE = 130, 520
GROUND = "#bebebe"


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
        self._image = Image.new("RGB", size, GROUND)

    def add(self, number: int, scene: Scene, svg: str) -> None:
        row, column = divmod(number // 2, self._columns)
        left = self._gap + column * self._pitch[0] + number % 2 * (self._size[0] + 1)
        self._image.paste(thumbnail(scene, svg, *self._size), (left, self._gap + row * self._pitch[1]))

    def png(self) -> bytes:
        red, green, blue = self._image.split()
        return to_png(red if red == green == blue else self._image, PIXELS_PER_INCH)  # gray takes a third of the size
