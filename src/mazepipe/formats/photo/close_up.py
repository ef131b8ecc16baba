"""Finding the maze on its page, and cutting it out at a scale that gives all corridors about the same width."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageChops

from mazepipe.formats.image.wall_pixels import Tone
from mazepipe.formats.photo.ink import Box, Pieces, absorbed, channels_of, paper_of, plain_ink, usual_width
from mazepipe.formats.photo.options import Pixel
from mazepipe.formats.wall_map import Flags

Spot = tuple[int, int]
"""A row and a column of a close-up."""

SURVEYED_PIXELS = 1_500_000
CLOSE_UPS = (16, 500_000), (10, 6_000_000)
"""The pixels across a corridor, if the close-up then has no more than so many pixels in all."""
MOST_ZOOM = 3
LEAST_INK = 0.06
FEWEST_CORRIDORS = 2.5
"""Across a maze."""
MOST_CANDIDATES = 12


@dataclass(frozen=True)
class Candidate:
    """A winding piece of ink, with the others that reach near it. All lengths are pixels of the original."""

    box: tuple[int, int, int, int]
    corridor: float
    wall: float
    middle: Pixel
    edge: float
    """The length of the piece's edge, by which candidates are ranked."""


class CloseUp:
    def __init__(self, original: Image.Image, candidate: Candidate) -> None:
        self.left, self.top, right, bottom = self.box = candidate.box
        width, height = right - self.left, bottom - self.top
        self.scale = max(
            min(pixels / candidate.corridor, math.sqrt(area / (width * height)), MOST_ZOOM)
            for pixels, area in CLOSE_UPS
        )
        size = max(round(width * self.scale), 2), max(round(height * self.scale), 2)
        self.image = original.resize(size, Image.Resampling.BILINEAR, candidate.box, reducing_gap=2)
        self.corridor, self.wall = candidate.corridor * self.scale, candidate.wall * self.scale
        self.cuts = (self.top > 0, bottom < original.height), (self.left > 0, right < original.width)
        self._scales = size[0] / width, size[1] / height

    def point(self, spot: Sequence[float]) -> Pixel:
        return self.left + (spot[1] + 0.5) / self._scales[0] - 0.5, self.top + (spot[0] + 0.5) / self._scales[1] - 0.5

    def spot(self, point: Pixel) -> Spot:
        return int((point[1] + 0.5 - self.top) * self._scales[1]), int((point[0] + 0.5 - self.left) * self._scales[0])

    def name(self, spot: Sequence[float]) -> str:
        x, y = self.point(spot)
        return f"{x:.0f},{y:.0f}"


def candidates(original: Image.Image, tone: Tone) -> Iterator[Candidate]:
    """What may be mazes, the likeliest first."""
    step = math.ceil(math.sqrt(original.width * original.height / SURVEYED_PIXELS))
    red, green, blue = original.reduce(step).split()
    # A wall of any color is plain in one channel at least.
    plainest = ImageChops.darker if tone == "dark" else ImageChops.lighter
    image = plainest(plainest(red, green), blue)
    channels = channels_of(image, tone)
    ink = absorbed(channels, paper_of(channels, max(image.size) / 12 + 3))[0]
    inked = plain_ink(ink) & (ink > LEAST_INK)
    pieces = Pieces(inked)
    is_taken = np.zeros(len(pieces.boxes), bool)
    for piece in np.argsort(-pieces.maziness())[: 2 * MOST_CANDIDATES].tolist():
        if is_taken[piece] or not piece:
            continue
        box = pieces.boxes[piece]
        strokes = (pieces.lengths > pieces.lengths[piece] / 8)[pieces.labels[box]]
        corridor, wall = usual_width(~strokes), usual_width(strokes)
        least_length = max(FEWEST_CORRIDORS * (corridor + wall), min(image.size) / 12)
        if corridor * step < 3 or wall > 4 * corridor or pieces.lengths[piece] < least_length:
            continue
        is_part = _parts_near(pieces, piece, corridor + wall)
        is_taken |= is_part
        rows, columns = _around([pieces.boxes[part] for part in np.flatnonzero(is_part)], 2 * (corridor + wall))
        right, bottom = min(columns.stop * step, original.width), min(rows.stop * step, original.height)
        crop = max(columns.start, 0) * step, max(rows.start, 0) * step, right, bottom
        middle = (box[1].start + box[1].stop) * step / 2, (box[0].start + box[0].stop) * step / 2
        yield Candidate(crop, corridor * step, wall * step, middle, float(pieces.edges[is_part].sum()) * step)


def _parts_near(pieces: Pieces, piece: int, pitch: float) -> Flags:
    """The long pieces whose boxes reach near this one's. Each gap in a maze's border parts its walls once more."""
    is_part: Flags = np.arange(len(pieces.boxes)) == piece
    long = np.flatnonzero(pieces.lengths > min(3 * pitch, pieces.lengths[piece] / 2)).tolist()
    for _ in range(2):
        reach = _around([pieces.boxes[part] for part in np.flatnonzero(is_part)], 1.5 * pitch)
        for other in long:
            box = pieces.boxes[other]
            overlaps = all(a.start < b.stop and b.start < a.stop for a, b in zip(box, reach, strict=True))
            surrounds = all(a.start < b.start and b.stop < a.stop for a, b in zip(box, reach, strict=True))
            is_part[other] |= overlaps and not (surrounds and pieces.areas[other] < pieces.areas[piece])
    return is_part


def _around(boxes: list[Box], margin: float) -> Box:
    rows, columns = (
        slice(min(side.start for side in sides) - round(margin), max(side.stop for side in sides) + round(margin))
        for sides in zip(*boxes, strict=True)
    )
    return rows, columns
