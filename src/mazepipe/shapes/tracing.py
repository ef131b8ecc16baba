"""From pixels to one smooth outline."""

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
SMALLEST_PART = 0.3 * UNIT**2
NARROWEST_HOLE = 0.18 * UNIT
"""On average. A narrower one would be drawn as a thick wall."""


def traced(pixels: Flags, scale: float, subject: str) -> tuple[Outline, list[str]]:
    """The outline of the pixels, each `scale` cells wide, in one piece; and a note on whatever that took."""
    if not pixels.any():
        raise InputError(f"{subject} is blank")
    smooth = [_smoothed(piece, scale * UNIT) for piece in _staircases(pixels)]
    parts = regions.pieces(regions.on_lattice(shapely.union_all(smooth, grid_size=1)))
    least = max(SMALLEST_PART, parts[0].area / SMALLEST_SHARE_OF_LARGEST) if parts else 0
    kept = [_without_pinholes(part) for part in parts if part.area >= least]
    if (share := sum(part.area for part in kept) / (pixels.sum() * (scale * UNIT) ** 2)) < 0.5:
        raise InputError(
            f"{subject} is in {counted(len(smooth), 'piece')}, and only {share:.0%} of it is large enough for cells",
            suggestion="use a picture with one solid shape",
        )
    notes = [f"mask: dropped {counted(len(parts) - len(kept), 'speck')}"] * (len(kept) < len(parts))
    if len(kept) > 1:
        notes.append(f"mask: joined {len(kept)} parts with bridges")
        kept = [_without_pinholes(regions.bridged(kept, regions.shortest_spans(kept)))]
    return regions.outline_of(kept[0]), notes


def _staircases(pixels: Flags) -> list[Polygon]:
    """The pieces of the shape, with a corner at every step along their edges."""
    steps = []
    for axis, step in ((0, (1, 0)), (1, (0, 1))):
        starts = np.argwhere(np.diff(pixels, axis=axis, prepend=False, append=False))[:, ::-1]
        steps.append(np.stack([starts, starts + step], axis=1))
    faces = shapely.get_parts(shapely.polygonize(shapely.linestrings(np.concatenate(steps))))
    columns, rows = shapely.get_coordinates(shapely.point_on_surface(faces)).astype(int).T
    return regions.pieces(faces[pixels[rows, columns]])


def _smoothed(staircase: Polygon, scale: float) -> shapely.Geometry:
    border, *holes = (np.rint(_blurred(ring) * scale) for ring in (staircase.exterior, *staircase.interiors))
    polygon = Polygon(border if len(border) > 2 else None, [hole for hole in holes if len(hole) > 2])
    return shapely.make_valid(polygon, method="structure", keep_collapsed=False)


def _blurred(ring: LinearRing) -> Points:
    steps = shapely.get_coordinates(ring)[:-1].astype(np.int64)
    wrapped = np.pad(steps, ((len(BLUR) // 2,), (0,)), "wrap")
    sums = np.column_stack([np.convolve(axis, BLUR, "valid") for axis in wrapped.T])
    line = shapely.simplify(shapely.linestrings(sums), TOLERANCE * BLUR.sum(), preserve_topology=False)
    points: Points = shapely.get_coordinates(line) / BLUR.sum()
    return points


def _without_pinholes(part: Polygon) -> Polygon:
    return Polygon(
        part.exterior, [hole for hole in part.interiors if 2 * Polygon(hole).area >= NARROWEST_HOLE * hole.length]
    )
