"""The start and the goals: those that were given, else colored marks, else gaps, else one gap and the center."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mazepipe.errors import InputError
from mazepipe.formats.file_ends import GAP, GIVEN, MARKED
from mazepipe.formats.photo.close_up import Spot
from mazepipe.formats.photo.floor_plan import FloorPlan, Gap
from mazepipe.formats.photo.ink import Pieces, distance_to
from mazepipe.formats.photo.marks import ColorMark
from mazepipe.formats.photo.options import Pixel
from mazepipe.formats.photo.routes import NARROW
from mazepipe.text import counted

REACH = 4
"""How many corridors outside the maze an end may be given."""


class End(NamedTuple):
    spot: Spot
    source: str
    doubt: str | None = None
    excused: float = 0
    """Within this many pixels of the end, faint lines are no walls."""


def find_ends(plan: FloorPlan, start: Pixel | None, goals: Sequence[Pixel]) -> tuple[End, list[End]]:
    starts = [] if start is None else [_given(plan, start, "start")]
    targets = [_given(plan, goal, "goal") for goal in goals]

    def is_free(spot: Spot) -> bool:
        return all(np.hypot(*np.subtract(spot, end.spot)) > 1.5 * plan.corridor for end in starts + targets)

    first, others = start_and_goal_marks(plan)
    marked = [_marked(plan, mark) for mark in first + others if is_free(mark.spot)]
    if not starts and marked and (first or targets):
        starts = [marked.pop(0)]
    targets = targets or marked
    if not (starts and targets):
        gaps = [gap for gap in _likeliest(plan) if is_free(gap.spot)]
        ways = [_at_gap(plan, gap) for gap in gaps]
        if len(ways) == (not starts) + (not targets):
            starts, targets = starts or [ways.pop(0)], targets or ways
        elif len(ways) + len(starts) == 1 == len(plan.gaps) and not targets:
            starts, targets = starts or ways, [_center(plan)]
    if not (starts and targets):
        raise _asking_for_ends(plan, has_start=start is not None, has_goal=bool(goals))
    return starts[0], targets


def start_and_goal_marks(plan: FloorPlan) -> tuple[list[ColorMark], list[ColorMark]]:
    """The first mark is the start, if it alone has its color or there are just two. A lone blue or red is a goal."""
    marks = [mark for mark in plan.marks if (plan.floor & plan.disk(mark.spot, plan.corridor / 2)).any()]
    if len(marks) < 2:
        return (marks, []) if marks and marks[0].color == "green" else ([], marks)
    return (marks[:1], marks[1:]) if len(marks) == 2 or marks[0].color != marks[1].color else ([], [])


def _likeliest(plan: FloorPlan) -> list[Gap]:
    """Where the corridors are drawn as roads, the ground between them opens to the outside too."""
    parts = Pieces(plan.floor)
    main = [gap for gap in plan.gaps if parts.labels[gap.spot] == np.argmax(parts.areas)]
    clear = [gap for gap in plan.gaps if not gap.is_barred]
    return next((gaps for gaps in (clear, main) if len(gaps) == 2), plan.gaps)


def _at_gap(plan: FloorPlan, gap: Gap) -> End:
    doubt = f"a faint line closes the gap at {plan.close_up.name(gap.spot)}, which was taken for an end"
    return End(gap.spot, GAP, doubt, 0.7 * plan.corridor) if gap.is_barred else End(gap.spot, GAP)


def _marked(plan: FloorPlan, mark: ColorMark) -> End:
    doubt = f"the {mark.color} mark at {plan.close_up.name(mark.spot)} is wider than a corridor, and may hide a wall"
    return End(_nearest(plan, mark.spot), MARKED, doubt if mark.radius > 0.7 * plan.corridor else None)


def _given(plan: FloorPlan, point: Pixel, role: str) -> End:
    spot, name = plan.close_up.spot(point), f"the {role} {point[0]:.0f},{point[1]:.0f}"
    height, width = plan.walls.shape
    is_inside = 0 <= spot[0] < height and 0 <= spot[1] < width and plan.inside[spot]
    if is_inside and plan.walls[spot]:
        near = _nearest(plan, spot)
        return End(near, GIVEN, f"{name} lies on a wall, and was moved to {plan.close_up.name(near)}")
    if is_inside and (plan.floor & plan.disk(spot, NARROW * plan.corridor + 1)).any():
        return End(_nearest(plan, spot), GIVEN)
    distances = [math.dist(gap.spot, spot) for gap in plan.gaps]
    if not distances or min(distances) > REACH * plan.corridor:
        raise InputError(f"{name} lies outside the maze, and beside no gap", suggestion="give x and y in pixels")
    return _at_gap(plan, plan.gaps[int(np.argmin(distances))])._replace(source=GIVEN, doubt=None)


def _nearest(plan: FloorPlan, spot: Spot) -> Spot:
    """The nearest pixel of the floor that has some room, and if possible no ink."""
    places = np.argwhere(plan.floor)
    cramped = np.maximum(NARROW * plan.corridor + 1 - plan.room[plan.floor], 0)
    costs = np.hypot(*(places - spot).T) + 1.5 * cramped + 3 * plan.faint[plan.floor]
    row, column = places[np.argmin(costs)].tolist()
    return row, column


def _center(plan: FloorPlan) -> End:
    """The room near the middle. A slant moves the middle of the outline, so with no room the goal is a guess."""
    row, column = np.argwhere(plan.inside).mean(axis=0).round().astype(int).tolist()
    near = np.where(
        plan.floor & plan.disk((row, column), 0.1 * np.sqrt(plan.inside.sum()) + plan.corridor), plan.room, 0
    )
    if near.max() > 0.85 * plan.corridor:
        row, column = np.argwhere(near == near.max())[0].tolist()
        thickness = distance_to(~plan.walls)
        blot = plan.close_up.name(np.argwhere(thickness == thickness.max())[0].tolist())
        has_blot = thickness.max() > 0.7 * plan.close_up.wall + 0.2 * plan.corridor
        doubt = f"the center was taken for the goal, but the blot at {blot} may be a mark or hide a gap"
        return End((row, column), "at the center", doubt if has_blot else None)
    spot = _nearest(plan, (row, column))
    return End(
        spot, "at the center", f"the maze has one gap and no room, so the goal {plan.close_up.name(spot)} is a guess"
    )


def _asking_for_ends(plan: FloorPlan, has_start: bool, has_goal: bool) -> InputError:
    places = np.argwhere(plan.floor & (plan.room >= np.percentile(plan.room[plan.floor], 80)))
    corners = [plan.close_up.name(places[pick(places.sum(axis=1))].tolist()) for pick in (np.argmin, np.argmax)]
    lacking = {
        role: corner
        for role, corner, has in zip(("start", "goal"), corners, (has_start, has_goal), strict=True)
        if not has
    }
    where = ", at " + " and ".join(plan.close_up.name(gap.spot) for gap in plan.gaps) if 0 < len(plan.gaps) < 7 else ""
    gaps = counted(len(plan.gaps), "gap") if plan.gaps else "no gap"
    return InputError(
        f"no {' or '.join(lacking)} is marked, and the border has {gaps}{where}. Give the ends in pixels",
        suggestion="set " + " and ".join(f"{role} to {corner}" for role, corner in lacking.items()) + ", for example",
        fix=lacking,
    )
