"""Pages as pixels, made from their SVG, so that they show just what the printer gets."""

import io
from collections.abc import Iterable
from typing import BinaryIO

import resvg_py
from PIL import Image, ImageChops

from mazepipe.drawing.backends.png import to_png
from mazepipe.drawing.backends.raster import pixel_size
from mazepipe.drawing.backends.svg import to_svg
from mazepipe.drawing.boxes import Box
from mazepipe.drawing.scene import Frame, Scene
from mazepipe.drawing.typeface import Typeface

TOLERANCE = 64
"""Levels by which versions of resvg may differ. A moved wall changes some pixel by more."""


def page_image(svg: str, width: int, height: int, without_roles: Iterable[str] = ()) -> Image.Image:
    """The SVG's text must be outlines."""
    hiding = "".join(f".{role} {{display: none}}" for role in without_roles)
    png = resvg_py.svg_to_bytes(
        svg, width=width, height=height, dpi=96, skip_system_fonts=True, background="#ffffff", style_sheet=hiding
    )
    return Image.open(io.BytesIO(png)).convert("RGB").resize((width, height))  # resvg may be a pixel short


def png_of(scene: Scene, typeface: Typeface, dpi: float) -> bytes:
    """The scene is in points."""
    image = page_image(to_svg(scene, typeface), *pixel_size(scene.width * dpi / 72, scene.height * dpi / 72))
    return to_png(image, dpi)


def cropped(scene: Scene, box: Box) -> Scene:
    shapes = [*map(Frame(1, -box.left, -box.top).shape, scene.shapes)]
    return scene._replace(width=box.width, height=box.height, shapes=shapes)


def compare_pixels(stored: BinaryIO, fresh: BinaryIO) -> str | None:
    old, new = (Image.open(file).convert("RGB") for file in (stored, fresh))
    if old.size == new.size and not ImageChops.difference(old, new).point(lambda level: level >= TOLERANCE).getbbox():
        return None
    return "it shows something else"
