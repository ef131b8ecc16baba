"""Red, green and blue marks, such as a dot at the start and a star at the goal."""

from typing import NamedTuple

import numpy as np
from skimage.measure import regionprops

from mazepipe.formats.photo.close_up import CloseUp, Spot
from mazepipe.formats.photo.ink import Levels, Pieces, grown
from mazepipe.formats.wall_map import Flags

CHANNELS = {"green": 1, "red": 0, "blue": 2}
"""Of two colors, the one that comes first here marks the start."""
VIVID = 0.15
"""How far one channel stands above the others in the color of a mark."""
MOST_MARKS = 8
RIM = 3
"""The pixels around a mark that its blur tints."""


class ColorMark(NamedTuple):
    color: str
    spot: Spot
    radius: float


def lift_marks(ink: Levels, walls: Flags, close_up: CloseUp, is_inverted: bool) -> list[ColorMark]:
    """The marks, which this takes out of `ink`. A color that the walls have too is no mark."""
    colors = ink if is_inverted else -ink
    wall_color = np.median(ink[:, walls], axis=1)
    marks = []
    for color, channel in CHANNELS.items():
        own, one, other = np.roll(colors, -channel, axis=0)
        spots = Pieces(own - np.maximum(one, other) > np.maximum(VIVID, np.abs(one - other) / 3))
        is_large = spots.areas > (0.18 * close_up.corridor) ** 2
        is_line = (spots.lengths > 4 * close_up.corridor) & (spots.within(walls) > spots.areas / 2)
        if is_large.sum() > MOST_MARKS or is_line.any():
            continue
        for spot in regionprops(np.where(spots.pixels(is_large), spots.labels, 0)):
            if spot.axis_major_length < min(3 * spot.axis_minor_length, 4 * close_up.corridor):
                row, column = map(round, spot.centroid)
                marks.append(ColorMark(color, (row, column), spot.axis_minor_length / 2))
                _erase(ink, spots.labels == spot.label, wall_color)
    return marks


def _erase(ink: Levels, mark: Flags, wall_color: Levels) -> None:
    """Each pixel around the mark is a blend of the mark's color and the walls'. Those that are mostly wall stay."""
    area = grown(mark, RIM)
    blend = np.column_stack([np.median(ink[:, mark], axis=1), wall_color])
    is_wall = np.zeros_like(area)
    is_wall[area] = np.linalg.lstsq(blend, ink[:, area], rcond=None)[0][1] > 0.6
    ink[:, area & ~is_wall] = 0
