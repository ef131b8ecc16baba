"""Finding the grid of tiles in a picture of blocks."""

import numpy as np

from mazepipe.formats.image.cell_grid import Found, Positions
from mazepipe.formats.image.wall_thickness import edges_of, spread
from mazepipe.formats.wall_map import Flags, Numbers

SAMPLED_EDGES = 256
MOST_STRAY = 0.05
"""The share of edges that may lie off the grid."""


def common_tile(walls: Flags) -> int:
    """The largest size of tile that every edge agrees with exactly."""
    edges = [np.flatnonzero((view[:, 1:] != view[:, :-1]).any(axis=0)) + 1 for view in (walls, walls.T)]
    return int(np.gcd.reduce(np.concatenate([walls.shape, *edges])))


def exact_tiles(walls: Flags, size: int) -> Found:
    ys, xs = (np.arange(size // 2, length, size) for length in walls.shape)
    return Found(walls[::size, ::size], ys, xs)


def find_tiles(walls: Flags, size: float) -> Found | None:
    """Tiles of about this size in a picture that was scaled or blurred, or None if it is not made of them."""
    ys, xs = _tile_cuts(walls.T, size), _tile_cuts(walls, size)
    if ys is None or xs is None:
        return None
    ink = np.add.reduceat(np.add.reduceat(walls, xs[:-1], axis=1, dtype=np.int32), ys[:-1], axis=0)
    return Found(ink > np.outer(np.diff(ys), np.diff(xs)) / 2, (ys[:-1] + ys[1:]) // 2, (xs[:-1] + xs[1:]) // 2)


def _tile_cuts(walls: Flags, size: float) -> Numbers | None:
    length, weights = walls.shape[1], np.add(*edges_of(walls))
    places, expected = np.flatnonzero(weights), length / size
    counts = np.arange(max(int(expected * 0.85), 1), min(int(expected * 1.15) + 2, length // 2 + 1))
    if not len(counts):
        return None
    counts = counts[np.argsort(np.abs(counts - expected), kind="stable")]

    def misses(some: Numbers, counts: Numbers) -> Positions:
        tiles = np.outer(counts / length, some)
        return np.asarray(np.abs(tiles - np.rint(tiles)))

    some = places[spread(len(places), SAMPLED_EDGES)]
    count = int(counts[np.argmin(misses(some, counts) @ weights[some])])
    strays = misses(places, np.array([count]))[0] > min(0.34, max(0.15, 1.3 / size))
    if weights[places[strays]].sum() > MOST_STRAY * weights.sum():
        return None
    return np.linspace(0, length, count + 1).round().astype(np.int64)
