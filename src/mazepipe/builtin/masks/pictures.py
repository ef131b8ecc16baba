"""Masks from text and from images."""

import math
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from mazepipe.builtin.masks.sampling import Flags, fitted_centers, is_round
from mazepipe.drawing.fonts import font_path, missing_characters, raster_font
from mazepipe.errors import InputError
from mazepipe.formats.image.files import open_image
from mazepipe.model.grid import Grid
from mazepipe.text import read_file

WEIGHT = "Black"
LETTER_PIXELS = 256


def from_text(text: str) -> Flags:
    if missing := missing_characters(text, font_path(WEIGHT)):
        raise InputError(f"the font for text masks has no {' or '.join(map(repr, missing))}; use an image mask")
    font = raster_font(LETTER_PIXELS, WEIGHT)
    box = ImageDraw.Draw(Image.new("1", (1, 1))).multiline_textbbox((0, 0), text, font, align="center")
    image = Image.new("L", (math.ceil(box[2] - box[0]) + 1, math.ceil(box[3] - box[1]) + 1))
    ImageDraw.Draw(image).multiline_text((-box[0], -box[1]), text, 255, font, align="center")
    return np.asarray(image) >= 128


def from_image(path: Path) -> Flags:
    """The dark pixels of an opaque picture; of one with a transparent ground, the opaque ones."""
    data = read_file(path)
    try:
        gray, alpha = open_image(data).convert("RGBA").convert("LA").split()
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    opaque = np.asarray(alpha) >= 128
    return np.asarray(gray) < 128 if opaque.all() else opaque


def cells_inside(grid: Grid, pixels: Flags) -> Flags:
    rows, columns = np.flatnonzero(pixels.any(axis=1)), np.flatnonzero(pixels.any(axis=0))
    if not len(rows):
        raise InputError("the mask is blank: it has no letter, and no dark or opaque pixel")
    pixels = pixels[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    height, width = pixels.shape
    x, y = fitted_centers(grid, width / height)
    reach = math.sqrt(width * width + height * height) / max(width, height) if is_round(grid) else 1
    column, row = np.floor((x * reach + 1) * width / 2), np.floor((y * reach + 1) * height / 2)
    inside: Flags = (column >= 0) & (column < width) & (row >= 0) & (row < height)
    inside[inside] = pixels[row[inside].astype(np.intp), column[inside].astype(np.intp)]
    return inside
