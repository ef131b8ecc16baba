"""The last step of every page: whatever a theme, a font or a picture has put on it is held to the printer's rules."""

import io
import math
from collections.abc import Iterable

from PIL import Image

from mazepipe.book.pagination import Page
from mazepipe.book.sheet import Sheet
from mazepipe.drawing.boxes import Box
from mazepipe.drawing.look import WHITE
from mazepipe.drawing.recoloring import in_gray
from mazepipe.drawing.scene import Bitmap, Scene, Shape, Stroke, Text
from mazepipe.drawing.units import PER_INCH
from mazepipe.errors import UnmetError

MILLIMETERS = PER_INCH["mm"] / PER_INCH["pt"]
"""In a point."""


def page_scene(sheet: Sheet, page: Page, shapes: Iterable[Shape]) -> Scene:
    checked = printable(sheet, shapes, sheet.safe_area(page), f"on page {page.number}", page.kind == "puzzles")
    inked = checked if sheet.options.is_in_color else [*map(in_gray, checked)]
    return Scene(sheet.width, sheet.height, WHITE, inked, MILLIMETERS)


def printable(sheet: Sheet, shapes: Iterable[Shape], safe: Box, place: str, is_puzzle: bool = False) -> list[Shape]:
    """The shapes with no line thinner than the printer's thinnest. What cannot be mended so is refused.

    Where a maze is only shown, and not to be solved, the letters in its cells are left out if they are too small.
    """
    kept: list[Shape] = []
    for shape in shapes:
        match shape:
            case Text(text=""):
                continue
            case Text() if shape.size < sheet.setter.smallest and not is_puzzle:
                continue
            case Text():
                _check_text(sheet, shape, safe, place)
            case Bitmap():
                _check_resolution(sheet, shape, place)
            case Stroke():
                shape = shape._replace(width=max(shape.width, sheet.thinnest))
        kept.append(shape)
    return kept


def _check_text(sheet: Sheet, text: Text, safe: Box, place: str) -> None:
    setter = sheet.setter
    setter.typeface.require(text.text, f"{text.text!r} {place}")
    if text.size < setter.smallest:
        raise UnmetError(
            f"{text.text!r} {place} would be {text.size:.1f}pt, and no text may be under {setter.smallest:g}pt",
            suggestion="make the grid smaller, put fewer mazes on a page, or choose larger `paper`",
        )
    if not all(map(safe.holds, setter.typeface.ink(text))):
        raise UnmetError(
            f"{text.text!r} {place} reaches into the printer's margin",
            suggestion="shorten it, or choose another `font` or larger `paper`",
        )


def _check_resolution(sheet: Sheet, picture: Bitmap, place: str) -> None:
    pixels, least = Image.open(io.BytesIO(picture.png)).width, sheet.options.rules.min_dpi
    if pixels < (needed := math.floor(picture.box.width / PER_INCH["pt"] * least)):
        raise UnmetError(
            f"a picture {place} is {pixels} pixels wide, and for the printer's {least} dpi it needs {needed}",
            suggestion="use a larger picture, or an SVG file",
        )
