"""How thick the walls of a picture are, how wide its corridors, and where their edges lie."""

import numpy as np

from mazepipe.formats.wall_map import Flags, Numbers

SAMPLED_PIXELS = 1_000_000
GOLDEN_RATIO = 0.6180339887
COMMON = 0.15
"""A length is a real feature, and no corner or speck, if it has this share of the count of the most usual one."""


def spread(count: int, most: int) -> Numbers:
    """Up to `most` of the numbers below `count`, spaced so that they fall in with no grid."""
    if count <= most:
        return np.arange(count)
    return np.unique((np.arange(most) * GOLDEN_RATIO % 1 * count).astype(np.int64))


def runs_in(flags: Flags) -> tuple[Numbers, Numbers, Numbers]:
    """For each run of set flags along a row: the row, the column where it begins, and the one just beyond its end."""
    rows, columns = np.divmod(np.flatnonzero(np.diff(flags, prepend=False, append=False)), flags.shape[1] + 1)
    return rows[::2], columns[::2], columns[1::2]


def run_lengths(flags: Flags, at_edges: bool = True) -> Numbers:
    """The lengths of the runs of set flags along some of the rows."""
    _, begins, ends = runs_in(flags[spread(len(flags), max(SAMPLED_PIXELS // flags.shape[1], 64))])
    lengths: Numbers = ends - begins
    return lengths if at_edges else lengths[(begins > 0) & (ends < flags.shape[1])]


def thinnest(*lengths: Numbers) -> float:
    """The shortest common length, as a mean, since scaling makes some runs a pixel longer. 0 if there is none."""
    counts = np.bincount(np.concatenate(lengths), minlength=3).astype(float)
    if not counts.any():
        return 0
    first = int(np.argmax(counts >= COMMON * counts.max()))
    if first == 1:
        return 1
    near = np.arange(max(first - 1, 2), min(first + 2 + first // 8, len(counts)))
    return float(np.average(near, weights=counts[near]))


def thickness(flags: Flags, at_edges: bool = True) -> float:
    """How thick the thinnest common strokes are, whichever way they run."""
    return min(thinnest(run_lengths(flags, at_edges)), thinnest(run_lengths(flags.T, at_edges)))


def edges_of(walls: Flags) -> tuple[Numbers, Numbers]:
    """For each x, in how many rows a wall begins there, and in how many one has just ended."""
    begins, ends = np.zeros((2, walls.shape[1] + 1), np.int64)
    begins[1:-1] = np.count_nonzero(walls[:, 1:] > walls[:, :-1], axis=0)
    ends[1:-1] = np.count_nonzero(walls[:, 1:] < walls[:, :-1], axis=0)
    return begins, ends


def rim_of(flags: Flags) -> Flags:
    """The outermost flags, clockwise."""
    return np.concatenate([flags[0], flags[:, -1], flags[-1, ::-1], flags[::-1, 0]])


def breaks_in(rim: Flags) -> int:
    return int(np.count_nonzero(rim & ~np.roll(rim, -1)))
