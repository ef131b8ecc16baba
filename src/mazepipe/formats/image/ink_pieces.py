"""The connected pieces of ink in a picture."""

import numpy as np
from scipy import ndimage

from mazepipe.formats.image.wall_thickness import runs_in
from mazepipe.formats.wall_map import Flags, Numbers


class InkPieces:
    """Each array has one entry for each piece."""

    def __init__(self, ink: Flags) -> None:
        self._labels, self.count = ndimage.label(ink, np.ones((3, 3)))
        self._rows, self._begins, self._ends = runs_in(ink)
        self._owners = self._labels[self._rows, self._begins] - 1
        slices = ndimage.find_objects(self._labels)
        self.boxes = np.array([(ys.start, xs.start, ys.stop, xs.stop) for ys, xs in slices]).T
        """Top, left, bottom and right; the last two lie just beyond the piece."""
        self.sizes = self.boxes[2:] - self.boxes[:2]
        self.areas = self._total(self._ends - self._begins)
        places = (self._begins * (ink.shape[1] + 1) + self._ends) * (len(ink) + 1) + self._rows
        self.bends = self._total(~np.isin(places - 1, places))
        """How many runs differ from the one above: few in an upright shape, and many in a round or slanted one."""

    def _total(self, of_runs: Numbers | Flags) -> Numbers:
        return np.bincount(self._owners, of_runs, self.count).astype(np.int64)

    def are_frames(self) -> Flags:
        """Which have ink only along the sides of their boxes, and go all the way round. Corners may be rounded."""
        stroke = self.areas / (2 * self.sizes.sum(axis=0))
        inset = np.maximum(2 * stroke + 2, self.sizes.min(axis=0) / 40).astype(np.int64)
        top, left, bottom, right = (self.boxes + np.outer([1, 1, -1, -1], inset))[:, self._owners]
        is_within = (self._rows >= top) & (self._rows < bottom) & (self._ends > left) & (self._begins < right)
        has_gaps = np.bincount(self._owners) > self.sizes[0]  # more runs than rows, which rules out specks at once
        frames: Flags = has_gaps & (self._total(is_within) == 0)
        frames[frames] = [self._has_a_hole(piece) for piece in np.flatnonzero(frames)]
        return frames

    def _has_a_hole(self, piece: np.intp) -> bool:
        top, left, bottom, right = self.boxes[:, piece]
        _, grounds = ndimage.label(~np.pad(self._labels[top:bottom, left:right] == piece + 1, 1))
        return bool(grounds > 1)

    def ink(self, chosen: Flags) -> Flags:
        """The picture with only these pieces."""
        return np.asarray(np.insert(chosen, 0, False)[self._labels])
