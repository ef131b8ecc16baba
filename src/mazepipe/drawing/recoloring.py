"""Shapes in other colors: gray for black ink, or pale to draw over."""

from __future__ import annotations

import io
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING

from mazepipe.drawing.scene import Bitmap, Shape, Tiles
from mazepipe.drawing.units import mix

if TYPE_CHECKING:
    from PIL.Image import Image


def gray(color: str) -> str:
    red, green, blue = bytes.fromhex(color[1:])
    return "#" + f"{round(0.299 * red + 0.587 * green + 0.114 * blue):02x}" * 3


def in_gray(shape: Shape) -> Shape:
    return shape._replace(png=_gray_png(shape.png)) if isinstance(shape, Bitmap) else _recolored(shape, gray)


def paled(shape: Shape, ground: str, share: float) -> Shape:
    """The shape with that share of the ground's color mixed into its own."""
    if isinstance(shape, Bitmap):
        return shape._replace(png=_pale_png(shape.png, ground, share))
    return _recolored(shape, lambda color: mix(color, ground, share))


def _recolored(shape: Shape, change: Callable[[str], str]) -> Shape:
    assert not isinstance(shape, Bitmap)
    if isinstance(shape, Tiles):
        return shape._replace(colors=[*map(change, shape.colors)])
    return shape._replace(color=change(shape.color))


@lru_cache(maxsize=8)
def _gray_png(png: bytes) -> bytes:
    return _changed(png, lambda image: image.convert("L"))


@lru_cache(maxsize=8)
def _pale_png(png: bytes, ground: str, share: float) -> bytes:
    from PIL import Image

    return _changed(png, lambda image: Image.blend(image, Image.new("RGB", image.size, ground), share))


def _changed(png: bytes, change: Callable[[Image], Image]) -> bytes:
    from PIL import Image

    image = Image.open(io.BytesIO(png)).convert("RGBA")
    changed = change(image.convert("RGB"))
    changed.putalpha(image.getchannel("A"))
    changed.save(file := io.BytesIO(), "PNG")
    return file.getvalue()
