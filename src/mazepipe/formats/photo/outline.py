"""Which ink is the maze's, and the outline around it that keeps a route from going around the outside."""

from typing import NamedTuple

import numpy as np
from scipy import ndimage
from skimage.morphology import convex_hull_image

from mazepipe.formats.photo.ink import Pieces, distance_to, grown
from mazepipe.formats.wall_map import Flags

BRIDGED = 1.5
"""The radius, in corridors, of the disk that is rolled around the maze to find its outline."""


class SortedInk(NamedTuple):
    walls: Flags
    inside: Flags
    """The outline and all within it."""
    loose: Flags
    """Specks and letters in the corridors."""


def sort_ink(inked: Flags, corridor: float, wall: float) -> SortedInk:
    pieces, pitch = Pieces(inked), corridor + wall
    if not inked.any():
        return SortedInk(inked, inked, inked)
    is_wall, hull, inside = _long_walls(pieces, corridor, pitch)
    walls = pieces.pixels(is_wall)
    # Captions, and arrows that point through a gap, reach beyond the walls.
    is_within = pieces.within(~(hull & grown(inside, pitch))) == 0
    is_small = pieces.lengths < 0.9 * corridor
    walls |= pieces.pixels(is_within & ~is_small)
    if not inside[walls].all():
        inside = _outline(walls, corridor)
    # A letter or a dot beside the outline marks an end.
    is_deep = pieces.within(grown(rim_of(inside) | ~inside, 0.8 * pitch)) == 0
    return SortedInk(walls, inside, pieces.pixels(is_within & is_small & is_deep))


def rim_of(inside: Flags) -> Flags:
    return np.asarray(inside & ~ndimage.minimum_filter(inside, 3, mode="constant"))


def _long_walls(pieces: Pieces, corridor: float, pitch: float) -> tuple[Flags, Flags, Flags]:
    """The piece that winds the most, with those that reach in among its walls or shut its corridors.

    Their hull and their outline come with them.
    """
    first = int(np.argmax(pieces.maziness()))
    is_wall = np.arange(len(pieces.lengths)) == first
    is_long = pieces.lengths > min(4 * pitch, 0.6 * pieces.lengths[first])
    while True:
        walls = pieces.pixels(is_wall)
        hull = grown(convex_hull_image(walls), 0.3 * corridor)
        is_near = is_long & ~is_wall & (pieces.within(grown(walls, 1.5 * pitch)) > 0)
        joins = is_near & (pieces.within(hull) > 0)
        if not joins.any():
            inside = _outline(walls, corridor)
            for piece in np.flatnonzero(is_near):
                joins[piece] = _shuts_corridors(pieces.labels == piece, walls, inside, corridor, pitch)
            if not joins.any():
                return is_wall, hull, inside
        is_wall |= joins


def _shuts_corridors(line: Flags, walls: Flags, inside: Flags, corridor: float, pitch: float) -> bool:
    """Whether a line beside the maze is its outer wall. That faces many ways in, and a frame or a rule two at most."""
    floor = inside & (distance_to(walls) > 0.25 * corridor)
    parts, rim = Pieces(floor), rim_of(inside)
    leads_in = parts.pixels(parts.areas > 0.4 * corridor**2)  # a notch in the outline is smaller
    return len(Pieces(grown(rim & leads_in, 1) & grown(line, 2.2 * pitch)).boxes) - 1 > 2


def _outline(walls: Flags, corridor: float) -> Flags:
    radius = BRIDGED * corridor
    margin = round(radius) + 2
    beyond = Pieces(distance_to(np.pad(walls, margin)) > radius)
    return np.asarray(distance_to(beyond.labels == beyond.labels[0, 0]) > radius)[margin:-margin, margin:-margin]
