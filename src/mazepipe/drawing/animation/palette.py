"""Still pictures on floors of any tint, in the 256 colors that a GIF has."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image

CLEAR = 0
"""The index of a transparent pixel."""
EXACT_COLORS, BLENDED_COLORS = 80, 175
FLOOR_LEVELS = 15
COLORS_AT_ONCE = 4096


class Stills:
    """Each still comes as two RGBA images: on a black floor and on a white one."""

    def __init__(self, stills: Sequence[tuple[Image.Image, Image.Image]], tints: Sequence[str]) -> None:
        packed = np.stack([_packed(*still) for still in stills])
        known, weights = np.unique(packed, return_counts=True)
        self._kinds = np.searchsorted(known, packed).astype(np.int32)
        *ink, floor = known.view(np.uint8).reshape(-1, 4).T.astype(int)
        floors = np.array([[*bytes.fromhex(tint[1:])] for tint in tints])
        colors = (np.transpose(ink)[:, None] + floor[:, None, None] * floors // FLOOR_LEVELS).clip(0, 255)
        palette = _palette(colors.reshape(-1, 3), weights.repeat(len(tints)))
        self.palette = bytes(3) + palette.astype(np.uint8).tobytes()
        self._index = (1 + _nearest(colors.reshape(-1, 3), palette)).reshape(-1, len(tints)).astype(np.uint8)
        self._index[floor > FLOOR_LEVELS] = CLEAR

    def colors(self, pixels: NDArray[np.intp], stills: NDArray[np.intp], tints: NDArray[np.intp]) -> NDArray[np.uint8]:
        """The palette's index for each of these pixels, in its still and on its tint."""
        return self._index[self._kinds[stills, pixels], tints]


def _packed(on_black: Image.Image, on_white: Image.Image) -> NDArray[np.uint32]:
    """Four bytes a pixel: its ink, and how much of the floor shows through, or 255 where it is transparent."""
    pixels, white = np.array(on_black), np.asarray(on_white)
    floor = (white[..., 1].astype(np.int16) - pixels[..., 1]).clip(0) * FLOOR_LEVELS // 255
    pixels[..., 3] = np.where(pixels[..., 3] < 128, 255, floor)
    return pixels.view(np.uint32).ravel()


def _palette(colors: NDArray[np.int_], weights: NDArray[np.intp]) -> NDArray[np.int_]:
    """The commonest colors as they are, and a fair choice of the others, which are mostly soft edges."""
    distinct, places = np.unique(colors, axis=0, return_inverse=True)
    distinct = distinct[np.argsort(-np.bincount(places.ravel(), weights), kind="stable")]
    if len(distinct) <= EXACT_COLORS + BLENDED_COLORS:
        return distinct
    others = Image.fromarray(distinct[None, EXACT_COLORS:].astype(np.uint8)).quantize(BLENDED_COLORS)
    return np.concatenate([distinct[:EXACT_COLORS], np.reshape(others.getpalette() or [], (-1, 3))[:BLENDED_COLORS]])


def _nearest(colors: NDArray[np.int_], palette: NDArray[np.int_]) -> NDArray[np.intp]:
    batches = np.array_split(colors, 1 + len(colors) // COLORS_AT_ONCE)
    return np.concatenate([((palette**2).sum(axis=1) - 2 * batch @ palette.T).argmin(axis=1) for batch in batches])
