"""Which part of a picture is the shape."""

from typing import Literal, NamedTuple

import numpy as np
from PIL import Image

from mazepipe.model.masking import Flags
from mazepipe.shapes.morphology import enclosed, extent, grown, shrunk

Inside = Literal["auto", "enclosed", "ink"]

LONGEST_SIDE = 1200
LINE_CONTRAST, AREA_CONTRAST = 32, 16
"""How far a color must be from the ground's, of 255, to count as drawn. The ripples of a JPEG are faint and thin."""
THIN_LINE, SMALL_GAP = 0.036, 0.012
"""As shares of the drawing's longer side."""


class Reading(NamedTuple):
    pixels: Flags
    what: str
    """How it was chosen, in words that a file's name can follow."""


def shape_in(picture: Image.Image, inside: Inside) -> Reading:
    """A stencil's ink is its shape, holes and all. Of any other drawing the shape is all that its outline encloses."""
    if inside != "ink":
        small = picture.copy() if max(picture.size) > LONGEST_SIDE else picture
        small.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.BOX, reducing_gap=None)
        ink, drawn = _ink(small).pixels, _drawn(small, on_any_ground=inside == "enclosed")
        if drawn.any():
            left, top, right, bottom = extent(drawn)
            size = max(right - left, bottom - top)
            whole = enclosed(drawn, int(size * SMALL_GAP / 2))
            if inside == "enclosed" or not _is_stencil(ink, drawn, whole, size):
                return Reading(whole, "all that is drawn or enclosed in")
    return _ink(picture)


def _ink(picture: Image.Image) -> Reading:
    gray, alpha = picture.convert("LA").split()
    opaque = np.asarray(alpha) >= 128
    return (
        Reading(np.asarray(gray) < 128, "the dark part of") if opaque.all() else Reading(opaque, "the opaque part of")
    )


def _drawn(picture: Image.Image, on_any_ground: bool) -> Flags:
    """What stands out from the ground: transparency, or else the commonest light color along the picture's edge."""
    pixels = np.asarray(picture).astype(np.int16)
    if pixels[..., 3].min() < 128:
        return pixels[..., 3] >= 64
    edge = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])[:, :3]
    light = edge[edge @ (299, 587, 114) >= 128_000]
    is_dark_ground = 4 * len(light) < len(edge)
    if is_dark_ground and not on_any_ground:
        return _ink(picture).pixels
    colors, counts = np.unique(edge if is_dark_ground else light, axis=0, return_counts=True)
    contrast = abs(pixels[..., :3] - colors[counts.argmax()]).max(axis=2)
    is_faint = (contrast > AREA_CONTRAST) & (contrast <= LINE_CONTRAST)
    drawn: Flags = (contrast > LINE_CONTRAST) | grown(shrunk(is_faint, 3), 3)
    return drawn


def _is_stencil(ink: Flags, drawn: Flags, whole: Flags, size: int) -> bool:
    """Whether the ink alone shows the shape: it is nearly all of it, or else it is bold and there is no paler color."""
    area = int(whole.sum())
    if ink.sum() >= 0.9 * area:
        return True
    if shrunk(drawn & ~ink, 1 + size // 200).sum() > 0.01 * area:  # less the soft edges of the ink
        return False
    radius = int(size * THIN_LINE / 2)
    return bool(ink.sum() >= 0.6 * area or enclosed(grown(shrunk(ink, radius), radius)).sum() >= 0.75 * area)
