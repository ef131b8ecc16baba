"""How much like a wall each pixel of a close-up is."""

import numpy as np

from mazepipe.formats.image.wall_pixels import Tone
from mazepipe.formats.photo.close_up import CloseUp
from mazepipe.formats.photo.ink import Channels, Levels, absorbed, channels_of, paper_of, plain_ink
from mazepipe.formats.photo.marks import ColorMark, lift_marks
from mazepipe.formats.wall_map import Flags

TINT = 0.75
"""An area that is wider than a wall is a tinted floor, unless it takes this much of a channel, or half that of all."""


def wall_strength(close_up: CloseUp, tone: Tone) -> tuple[Levels, list[ColorMark]]:
    """0 for bare paper and 1 for the usual wall. The colored marks are taken out, and come beside it."""
    channels = channels_of(close_up.image, tone)
    thin_paper = paper_of(channels, close_up.corridor / 2 + 3 * close_up.wall, close_up.cuts)
    paper = paper_of(thin_paper, 1.5 * close_up.corridor + 3 * close_up.wall, close_up.cuts)
    ink, thin_ink = absorbed(channels, paper), absorbed(channels, thin_paper).max(axis=0)
    plain = plain_ink(thin_ink)
    if plain.all() or not plain.any():
        return np.zeros_like(thin_ink), []
    marks = lift_marks(ink, plain, close_up, tone == "light")
    bare, wall = np.median(thin_ink[~plain]), np.percentile(thin_ink[plain], 70)
    any_ink = ink.max(axis=0)
    lines = np.where((any_ink > TINT) | (ink.min(axis=0) > TINT / 2), any_ink, np.minimum(any_ink, thin_ink))
    return np.where(_is_solid(channels, paper, plain), 1, (lines - bare) / (wall - bare)).astype(np.float32), marks


def _is_solid(channels: Channels, paper: Channels, walls: Flags) -> Flags:
    """What is too wide to be told from the paper by its shape, but is as dark as the darkest walls."""
    levels = paper.sum(axis=0, dtype=np.int16)
    darkest = np.percentile(channels[:, walls].sum(axis=0), 2)
    return np.asarray(levels < darkest + 0.12 * (np.percentile(levels[walls], 90) - darkest))
