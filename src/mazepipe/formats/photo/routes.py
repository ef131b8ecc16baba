"""The route down the middle of the corridors, and whether it can be trusted."""

from collections.abc import Sequence

import numpy as np
from scipy import ndimage
from scipy.spatial import KDTree
from skimage.graph import MCP_Geometric

from mazepipe.errors import UnmetError
from mazepipe.formats.photo.close_up import Spot
from mazepipe.formats.photo.floor_plan import FloorPlan
from mazepipe.formats.photo.ink import Pieces
from mazepipe.formats.wall_map import Flags, Numbers

NARROW = 0.26
"""With less room than this on either side, in corridors, a way may be a break in a wall."""
RULED = 0.4
"""With more faint lines than this for each corridor's width of the route, they are the ruling of the paper."""


def find_route(plan: FloorPlan, start: Spot, goals: Sequence[Spot], excused: Flags) -> tuple[Numbers, list[str]]:
    """The route's pixels, and the doubts about it. Faint lines count as walls, except where they are `excused`."""
    bold = _shortest(plan, plan.floor, start, goals)
    if bold is None:
        raise UnmetError("no route was found between the walls of this picture")
    faint, is_narrow = plan.faint & ~excused, plan.room < NARROW * plan.corridor
    for spot in (start, *goals):
        faint[spot] = is_narrow[spot] = False
    if not (faint | is_narrow)[tuple(bold.T)].any():
        return bold, []
    for barred in (faint | is_narrow, faint):
        if (route := _shortest(plan, plan.floor & ~barred, start, goals)) is not None:
            return route, [*_squeezes(plan, route, is_narrow), *_shortcuts(plan, route, bold, faint, barred)]
    crossings = np.flatnonzero(np.diff(faint[tuple(bold.T)].astype(int)) == 1) + 1
    if len(crossings) > max(4, RULED * len(bold) / plan.corridor):
        return bold, [f"the route crosses {len(crossings)} faint lines, which were taken for the ruling of the paper"]
    # With a price on faint ink, the route crosses only the lines that it cannot go around.
    forced = _shortest(plan, plan.floor, start, goals, faint)
    assert forced is not None
    place = plan.close_up.name(forced[np.argmax(faint[tuple(forced.T)])].tolist())
    raise UnmetError(
        f"a faint line at {place} closes the only route. It may be a crease or a shadow, and no wall",
        suggestion="set format to photo and threshold to 0.3 to ignore faint lines",
        fix={"format": "photo", "threshold": "0.3"},
    )


def _shortest(
    plan: FloorPlan, floor: Flags, start: Spot, goals: Sequence[Spot], costly: Flags | None = None
) -> Numbers | None:
    parts = Pieces(floor).labels
    reachable = [goal for goal in goals if parts[goal] == parts[start] != 0]
    if not reachable:
        return None
    costs = 1 + (plan.corridor / np.clip(plan.room, 1, plan.corridor)) ** 2 + (0 if costly is None else 1e4 * costly)
    search = MCP_Geometric(np.where(parts == parts[start], costs, -1))
    totals, _ = search.find_costs([start], reachable, find_all_ends=False)
    return np.array(search.traceback(min(reachable, key=lambda goal: totals[goal])))


def _squeezes(plan: FloorPlan, route: Numbers, is_narrow: Flags) -> list[str]:
    if not is_narrow[tuple(route.T)].any():
        return []
    place = plan.close_up.name(route[np.argmin(plan.room[tuple(route.T)])].tolist())
    return [f"the route squeezes through a narrow gap at {place}, which may be a break in a wall"]


def _shortcuts(plan: FloorPlan, route: Numbers, bold: Numbers, faint: Flags, barred: Flags) -> list[str]:
    """Going around a speck is no detour. Two routes differ if one is longer, or strays beyond the other's corridor."""
    strays = [
        KDTree(other).query(one)[0] > plan.room[tuple(one.T)] + plan.corridor / 2
        for one, other in ((bold, route), (route, bold))
    ]
    if not (strays[0].any() or strays[1].any() or len(route) > len(bold) + plan.corridor / 2):
        return []
    spot = bold[np.argmax(barred[tuple(bold.T)] * (1 + strays[0]))].tolist()
    what = "faint line" if faint[tuple(spot)] else "narrow gap"
    return [f"the {what} at {plan.close_up.name(spot)} was taken for a wall; if it is none, there is a shorter route"]


def smoothed(plan: FloorPlan, route: Numbers) -> np.ndarray:
    """The route without the stairs of its pixels. Where smoothing would take it toward a wall, it stays as it is."""
    smooth = ndimage.gaussian_filter1d(route.astype(float), plan.corridor / 6, axis=0, mode="nearest")
    is_safe = np.hypot(*(smooth - route).T) < plan.room[tuple(route.T)] / 2
    is_safe[[0, -1]] = False
    return np.where(is_safe[:, None], smooth, route)
