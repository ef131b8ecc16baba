"""Telling a maze from lettering, a pattern or a picture of something else."""

import numpy as np
from skimage.morphology import skeletonize

from mazepipe.formats.photo.floor_plan import FloorPlan
from mazepipe.formats.photo.ink import Pieces, distance_to
from mazepipe.formats.wall_map import bounds

SAMPLED = 320
"""The pixels from the middle of a close-up within which widths are measured."""
FEWEST_CELLS = 6
MOST_UNEVEN = 3.8
"""The spread of the corridors' widths times that of the walls'. A print has 1 to 3, and a photo of things 7 to 20."""


def is_like_a_maze(plan: FloorPlan) -> bool:
    """Whether there are long corridors, mostly joined, between even walls and within a border that is mostly shut."""
    floor = plan.floor
    cells = np.sort(Pieces(floor).areas)[::-1] / plan.corridor**2
    if cells[0] < FEWEST_CELLS or cells[:2].sum() < 0.55 * cells.sum() or floor.sum() < 0.15 * plan.inside.sum():
        return False
    if (plan.rim & floor).sum() > 0.25 * plan.rim.sum() or not 0.6 < plan.corridor / plan.close_up.corridor < 2:
        return False
    # The longer the corridors run, the less their evenness has to prove.
    is_whole = cells[0] > max(0.9 * cells.sum(), 10 * FEWEST_CELLS)
    return _unevenness(plan) < MOST_UNEVEN * (1.8 if is_whole else 1 if cells[0] > 4 * FEWEST_CELLS else 0.65)


def _unevenness(plan: FloorPlan) -> float:
    middles = [(side.start + side.stop) // 2 for side in bounds(plan.inside)]
    box = tuple(slice(max(middle - SAMPLED, 0), middle + SAMPLED) for middle in middles)
    box = box if plan.walls[box].mean() > plan.walls.mean() / 2 else bounds(plan.inside)  # a ring has no middle
    corridors = plan.room[box][skeletonize(plan.floor[box])]
    walls = distance_to(~plan.walls[box])[skeletonize(plan.walls[box])] + 1
    if not len(corridors):
        return np.inf
    (narrow, wide), (thin, thick) = np.percentile(corridors, [20, 85]), np.percentile(walls, [20, 90])
    return float(wide / narrow * thick / thin)
