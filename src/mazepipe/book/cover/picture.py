"""The user's own picture for the front of the cover."""

import io
import math
from pathlib import Path

from PIL import Image, ImageOps

from mazepipe.book.cover.wrap import Wrap
from mazepipe.book.options import BookOptions
from mazepipe.drawing.boxes import Box
from mazepipe.drawing.image_files import open_image
from mazepipe.drawing.scene import Bitmap
from mazepipe.errors import UnmetError, in_file
from mazepipe.text import read_file

LEAST_DPI = 300
MOST_DPI = 400
"""A finer picture prints no better, and makes the file too large to upload."""


def check_picture(options: BookOptions, path: Path) -> None:
    _opened(path, Wrap.of(options, 0).front_with_bleed)


def front_picture(path: Path, box: Box, ground: str) -> Bitmap:
    """The middle of the picture, cut to fill the box."""
    image = _opened(path, box)
    dpi = min(image.width * 72 / box.width, image.height * 72 / box.height, MOST_DPI)
    image = ImageOps.fit(image.convert("RGBA" if image.has_transparency_data else "RGB"), _pixels(box, dpi))
    flat = Image.new("RGB", image.size, ground)
    flat.paste(image, mask=image if image.has_transparency_data else None)
    flat.save(file := io.BytesIO(), "PNG", compress_level=1)
    return Bitmap("picture", box, file.getvalue())


def _opened(path: Path, box: Box) -> Image.Image:
    data = read_file(path)
    with in_file(path):
        image = open_image(data)
    width, height = _pixels(box, LEAST_DPI)
    if image.width < width or image.height < height:
        dpi = math.floor(min(image.width * 72 / box.width, image.height * 72 / box.height))
        raise UnmetError(
            f"the cover's picture has {image.width} x {image.height} pixels, which is {dpi} dpi on this front",
            suggestion=f"for {LEAST_DPI} dpi it needs {width} x {height} pixels or more",
            file=path,
        )
    return image


def _pixels(box: Box, dpi: float) -> tuple[int, int]:
    return math.ceil(round(box.width * dpi / 72, 3)), math.ceil(round(box.height * dpi / 72, 3))
