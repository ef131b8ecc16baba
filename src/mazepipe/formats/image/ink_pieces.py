"""The connected pieces of ink in a picture."""

import numpy as np

from mazepipe.formats.wall_map import Flags, Numbers


class InkPieces:
    """Each array has one entry for each piece. Pieces are joined from the runs of ink along the rows."""

    def __init__(self, ink: Flags) -> None:
        self._shape, stride = ink.shape, ink.shape[1] + 2
        edges = np.flatnonzero(np.diff(np.pad(ink, ((0, 0), (1, 1))).ravel()))
        begins, ends = edges[::2], edges[1::2]
        first_above = np.searchsorted(ends, begins - stride)
        touching = np.searchsorted(begins, ends - stride, side="right") - first_above
        lower = np.repeat(np.arange(len(begins)), touching)
        upper = np.arange(len(lower)) + np.repeat(first_above - np.cumsum(touching) + touching, touching)
        roots, self._owners = np.unique(_roots(len(begins), upper, lower), return_inverse=True)
        self._rows, self._begins, self._ends = begins // stride, begins % stride, ends % stride
        self.count = len(roots)

        self.boxes = np.zeros((4, self.count), np.int64)
        """Top, left, bottom and right; the last two lie just beyond the piece."""
        self.boxes[0], self.boxes[1] = self._rows[roots], stride
        np.minimum.at(self.boxes[1], self._owners, self._begins)
        np.maximum.at(self.boxes[2], self._owners, self._rows + 1)
        np.maximum.at(self.boxes[3], self._owners, self._ends)
        self.sizes = self.boxes[2:] - self.boxes[:2]
        self.areas = self._total(ends - begins)
        self.holes = self._total(touching - 1) + 1
        self.bends = self._total((begins[first_above] != begins - stride) | (ends[first_above] != ends - stride))
        """How many runs differ from the one above: few in an upright shape, and many in a round or slanted one."""

    def _total(self, of_runs: Numbers | Flags) -> Numbers:
        return np.bincount(self._owners, of_runs, self.count).astype(np.int64)

    def are_hollow(self) -> Flags:
        """Which have ink only along the sides of their boxes. Their corners may be rounded."""
        stroke = self.areas / (2 * self.sizes.sum(axis=0))
        inset = np.maximum(2 * stroke + 2, self.sizes.min(axis=0) / 40).astype(np.int64)
        top, left, bottom, right = (self.boxes + np.outer([1, 1, -1, -1], inset))[:, self._owners]
        is_within = (self._rows >= top) & (self._rows < bottom) & (self._ends > left) & (self._begins < right)
        return np.asarray(self._total(is_within) == 0)

    def ink(self, chosen: Flags) -> Flags:
        """The picture with only these pieces."""
        runs = chosen[self._owners]
        changes = np.zeros((self._shape[0], self._shape[1] + 1), bool)
        changes[self._rows[runs], self._begins[runs]] = changes[self._rows[runs], self._ends[runs]] = True
        return np.logical_xor.accumulate(changes, axis=1, out=changes)[:, :-1]


def _roots(count: int, some: Numbers, others: Numbers) -> Numbers:
    """For each number, the least one that these pairs join it to."""
    roots = np.arange(count)
    while len(some):
        np.minimum.at(roots, np.maximum(some, others), np.minimum(some, others))
        while ((further := roots[roots]) != roots).any():
            roots = further
        is_apart = roots[some] != roots[others]
        some, others = roots[some[is_apart]], roots[others[is_apart]]
    return roots
