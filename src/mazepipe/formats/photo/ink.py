"""How much ink lies on each pixel, whatever the light and the color of the paper."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter, ImageOps
from scipy import ndimage
from skimage.filters import threshold_otsu

from mazepipe.formats.image.wall_pixels import Tone
from mazepipe.formats.image.wall_thickness import run_lengths
from mazepipe.formats.wall_map import Flags

Channels = NDArray[np.uint8]
Levels = NDArray[np.float32]
Box = tuple[slice, slice]
Cuts = tuple[tuple[bool, bool], tuple[bool, bool]]
"""Whether more of the picture lies above and below, and to the left and right."""

GRAIN = 0.7
"""The pixels of blur that even out a camera's noise."""
DARKEST_PAPER = 0.35
"""As a share of the brightest. Anything darker is a table, whose texture should not pass for ink."""


def channels_of(image: Image.Image, tone: Tone) -> Channels:
    """With the walls dark."""
    smooth = (ImageOps.invert(image) if tone == "light" else image).filter(ImageFilter.GaussianBlur(GRAIN))
    return np.stack([np.asarray(band) for band in smooth.split()])


def paper_of(channels: Channels, window: float, cuts: Cuts = ((False, False), (False, False))) -> Channels:
    """The picture without its ink, which is all that is narrower than `window` and does not run on beyond a cut."""
    size, (_, height, width) = round(window), channels.shape
    (top, _), (left, _) = margins = size * np.array(cuts)
    paper = ndimage.grey_closing(np.pad(channels, [(0, 0), *margins], "edge"), size=(1, size, size))
    return np.asarray(paper[:, top : top + height, left : left + width])


def absorbed(channels: Channels, paper: Channels) -> Levels:
    """For each channel, the share of the paper's light that is missing."""
    return np.asarray((paper - channels) / np.maximum(paper, np.float32(DARKEST_PAPER * paper.max() + 1)))


def likely_tones(image: Image.Image) -> list[Tone]:
    """Both tones, the likelier first. Walls cover less of their surroundings than the floor does."""
    gray = ImageOps.contain(image, (400, 400), Image.Resampling.NEAREST).convert("L")
    levels = np.asarray(gray).astype(np.float32)
    above_usual = levels - ndimage.uniform_filter(levels, 25)
    skew = float((above_usual**3).mean() / (above_usual.std() ** 3 + 1))
    return ["light", "dark"] if skew > 0.5 else ["dark", "light"]


def plain_ink(ink: Levels) -> Flags:
    """The ink that nobody could miss."""
    return np.asarray(ink > threshold_otsu(ink[::2, ::2]))


def usual_width(flags: Flags) -> float:
    """How wide most strokes are. Runs along a stroke are longer than that, and specks make few pixels."""
    lengths = np.sort(np.concatenate([run_lengths(view, at_edges=False) for view in (flags, flags.T)]))
    return float(lengths[np.searchsorted(np.cumsum(lengths), 0.15 * lengths.sum())]) if len(lengths) else 0


def grown(flags: Flags, pixels: float) -> Flags:
    return np.asarray(ndimage.maximum_filter(flags, 2 * round(pixels) + 1))


def distance_to(flags: Flags) -> Levels:
    return np.asarray(ndimage.distance_transform_edt(~flags), np.float32)


class Pieces:
    """The connected pieces of some pixels. Each array has an entry for each piece, after one for the ground."""

    def __init__(self, flags: Flags) -> None:
        self.labels, count = ndimage.label(flags, np.ones((3, 3)))
        self.boxes: list[Box] = [(slice(0, 0), slice(0, 0)), *ndimage.find_objects(self.labels)]
        self.sizes = np.array([[side.stop - side.start for side in box] for box in self.boxes])
        self.lengths = self.sizes.max(axis=1)
        self._count = count + 1
        self.areas = self.within(flags)

    def within(self, flags: Flags) -> NDArray[np.intp]:
        """How many pixels of each piece are among these."""
        counts = np.bincount(self.labels[flags], minlength=self._count)
        counts[0] = 0
        return counts

    def pixels(self, chosen: Flags) -> Flags:
        return np.asarray(chosen[self.labels] & (self.labels > 0))

    @cached_property
    def edges(self) -> NDArray[np.intp]:
        """The length of the upper and left edges of each piece."""
        inked = self.labels > 0
        above, beside = np.pad(inked, ((1, 0), (0, 0)))[:-1], np.pad(inked, ((0, 0), (1, 0)))[:, :-1]
        return self.within(inked & ~above) + self.within(inked & ~beside)

    def maziness(self) -> NDArray[np.float64]:
        """How long each piece is, and how much it winds. A frame's edges are only twice as long as its box's."""
        windings = self.edges / np.maximum(self.sizes.sum(axis=1), 1)
        return np.asarray(self.edges * np.maximum(windings - 1.5, 0.01))
