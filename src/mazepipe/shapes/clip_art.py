"""A user's picture file as a shape, and as the art to show under it."""

import io
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from mazepipe.drawing.art.picture import LONGEST_BITMAP, read_art
from mazepipe.drawing.boxes import Box
from mazepipe.drawing.image_files import open_image, pillow_limit
from mazepipe.drawing.scene import Bitmap, Shape
from mazepipe.errors import InputError, in_file
from mazepipe.model.masking import Flags
from mazepipe.shapes.inside import Inside, Reading, shape_in
from mazepipe.shapes.morphology import extent
from mazepipe.shapes.painting import painted
from mazepipe.text import counted, read_file

FEWEST_PIXELS, LEAST_SHARE = 100, 0.001
"""A shape that is below both is a speck of dust."""


class ClipArt(NamedTuple):
    pixels: Flags
    shapes: Sequence[Shape]
    description: str


def read_clip_art(path: Path, inside: Inside) -> ClipArt:
    shapes = read_art(path).shapes if path.suffix.lower() == ".svg" else ()
    data = b"" if shapes else read_file(path)
    with in_file(path):
        picture = painted(shapes) if shapes else open_image(data).convert("RGBA")
        if len(shapes) == 1 and _is_opaque(picture):  # a rectangle, and not the ground of something else
            reading = Reading(np.ones(picture.size[::-1], np.bool_), "all of")
        elif shapes and _is_opaque(picture):
            shapes, reading = (), shape_in(picture, inside if _has_a_light_corner(picture) else "enclosed")
        else:
            reading = shape_in(picture, inside)
        _refuse_next_to_nothing(reading)
    return ClipArt(reading.pixels, shapes or [_cut_out(picture, reading.pixels)], f"{reading.what} {path.name}")


def _is_opaque(picture: Image.Image) -> bool:
    return bool(np.asarray(picture.getchannel("A")).all())


def _has_a_light_corner(picture: Image.Image) -> bool:
    return bool(np.asarray(picture.convert("L"))[0, 0] >= 128)


def _refuse_next_to_nothing(reading: Reading) -> None:
    count, (height, width) = int(reading.pixels.sum()), reading.pixels.shape
    if count < min(FEWEST_PIXELS, LEAST_SHARE * width * height):
        raise InputError(
            f"the mask is {'nearly ' * bool(count)}blank: {reading.what} the picture is "
            f"{counted(count, 'pixel')} of {width}x{height}",
            suggestion="use a picture whose shape stands out from a plain or transparent ground",
        )


def _cut_out(picture: Image.Image, shape: Flags) -> Bitmap:
    """The part of the picture that the shape covers, on a transparent ground."""
    stencil = Image.fromarray(shape)
    art = Image.new("RGBA", stencil.size)
    art.paste(picture.resize(stencil.size), mask=stencil)
    with pillow_limit(None):
        art = art.crop(extent(shape))
    art.thumbnail((LONGEST_BITMAP, LONGEST_BITMAP))
    art.save(file := io.BytesIO(), "PNG", compress_level=3)
    return Bitmap("art", Box(0, 0, *art.size), file.getvalue())
