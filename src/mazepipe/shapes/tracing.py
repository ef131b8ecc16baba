"""From pixels to one smooth outline."""

import math
from typing import NamedTuple

import numpy as np
import shapely
from shapely import LinearRing, Polygon

from mazepipe.errors import InputError
from mazepipe.model.masking import SMALLEST_SHARE_OF_LARGEST, Flags
from mazepipe.shapes import regions
from mazepipe.shapes.regions import UNIT, Outline, Points
from mazepipe.text import counted

BLUR = np.convolve(np.convolve([1] * 7, [1] * 7), [1] * 5)
"""The weights with which each point of a staircase is averaged with those around it."""
TOLERANCE = 0.2
"""How many pixels the outline may stray from the blurred staircase."""
SMALLEST_PART, SMALLEST_HOLE = 0.3 * UNIT**2, 0.08 * UNIT**2


class Traced(NamedTuple):
    outline: Outline
    scale: float
    """The width of a pixel, in cells."""
    notes: list[str]


def traced(pixels: Flags, area: int) -> Traced:
    """The outline of the pixels that are set, in one piece, at the scale where they cover that many cells."""
    if not pixels.any():
        raise InputError("the mask is blank: no point lies inside it")
    scale = math.sqrt(area / int(pixels.sum()))
    smooth = [_smoothed(piece, scale * UNIT) for piece in regions.pieces(_staircases(pixels))]
    parts = regions.pieces(regions.on_lattice(shapely.union_all(smooth, grid_size=1)))
    least = max(SMALLEST_PART, parts[0].area / SMALLEST_SHARE_OF_LARGEST) if parts else 0
    kept = [_without_pinholes(part) for part in parts if part.area >= least]
    if (kept_area := sum(part.area for part in kept) / UNIT**2) < area / 2:
        raise InputError(
            f"the mask is {counted(len(smooth), 'speck')}, and only {kept_area / area:.0%} of it can hold cells",
            suggestion="use a picture with one solid shape",
        )
    notes = [f"mask: dropped {counted(len(parts) - len(kept), 'speck')}"] * (len(kept) < len(parts))
    if len(kept) > 1:
        notes.append(f"mask: joined {len(kept)} parts with bridges")
        kept = [_without_pinholes(regions.bridged(kept, regions.shortest_spans(kept)))]
    return Traced(regions.outline_of(kept[0]), scale, notes)


def _staircases(pixels: Flags) -> shapely.Geometry:
    rows, columns = np.nonzero(np.diff(np.pad(pixels, ((0, 0), (1, 1))), axis=1))
    return shapely.union_all(shapely.box(columns[::2], rows[::2], columns[1::2], rows[::2] + 1))


def _smoothed(staircase: Polygon, scale: float) -> shapely.Geometry:
    border, *holes = (np.rint(_blurred(ring) * scale) for ring in (staircase.exterior, *staircase.interiors))
    polygon = Polygon(border if len(border) > 2 else None, [hole for hole in holes if len(hole) > 2])
    return shapely.make_valid(polygon, method="structure", keep_collapsed=False)


def _blurred(ring: LinearRing) -> Points:
    steps = np.rint(shapely.get_coordinates(shapely.segmentize(ring, 1))[:-1]).astype(np.int64)
    wrapped = np.pad(steps, ((len(BLUR) // 2,), (0,)), "wrap")
    sums = np.column_stack([np.convolve(axis, BLUR, "valid") for axis in wrapped.T])
    line = shapely.simplify(shapely.linestrings(sums), TOLERANCE * BLUR.sum(), preserve_topology=False)
    points: Points = shapely.get_coordinates(line) / BLUR.sum()
    return points


def _without_pinholes(part: Polygon) -> Polygon:
    return Polygon(part.exterior, [hole for hole in part.interiors if Polygon(hole).area >= SMALLEST_HOLE])
