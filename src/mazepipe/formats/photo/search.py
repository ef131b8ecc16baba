"""Choosing, among all that a picture shows, the maze that is meant."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from PIL import Image

from mazepipe.errors import InputError, UnmetError
from mazepipe.formats.image.wall_pixels import Tone
from mazepipe.formats.photo.close_up import CloseUp, candidates
from mazepipe.formats.photo.floor_plan import FloorPlan
from mazepipe.formats.photo.ink import likely_tones
from mazepipe.formats.photo.likeness import is_like_a_maze
from mazepipe.formats.photo.options import PhotoProblem, Pixel, PixelEnds
from mazepipe.formats.photo.solution import Solution
from mazepipe.formats.wall_map import WallMap

RIVAL = 0.25
"""A second maze with this share of the first one's walls may be the one that is meant."""
MOST_TRIED = 2
MOST_MAZES = 12


class NoMazeError(InputError):
    """A picture in which no maze was found."""


class Search:
    """The mazes in a picture, the largest first."""

    def __init__(self, image: Image.Image, tone: Tone | None, threshold: float | None) -> None:
        self.plans: list[FloorPlan] = []
        self.rejected: list[FloorPlan] = []
        """What was no maze after all, the likeliest first."""
        for each in [tone] if tone else likely_tones(image):
            least_edge = 0.0
            for tried, candidate in enumerate(islice(candidates(image, each), MOST_MAZES)):
                if candidate.edge < least_edge or (tried >= MOST_TRIED and not self.plans):
                    break
                if any(plan.holds(candidate.middle) for plan in self.plans):
                    continue
                plan = FloorPlan(CloseUp(image, candidate), each, threshold)
                least_edge = least_edge or RIVAL * candidate.edge
                (self.plans if is_like_a_maze(plan) else self.rejected).append(plan)
            if self.plans:
                return

    def solve(self, ends: PixelEnds) -> Solution:
        goals = ends.goals if ends.goal is None else (ends.goal, *ends.goals)
        with _as_photo_problems():
            return Solution(self._plan_at(ends.start or next(iter(goals), None)), ends.start, goals)

    def square_cells(self) -> WallMap:
        from mazepipe.formats.photo.squares import square_cells

        with _as_photo_problems():
            return square_cells(self._plan_at(None))

    def _plan_at(self, point: Pixel | None) -> FloorPlan:
        """The only maze, or else the one that is nearest to this point."""
        if not self.plans:
            raise NoMazeError("no maze was found in the picture", suggestion="if it holds one, crop it to the maze")
        if len(self.plans) == 1:
            return self.plans[0]
        if point is None:
            raise InputError(
                "the picture holds a second maze", suggestion="crop it to one, or give the start in pixels"
            )
        return min(self.plans, key=lambda plan: plan.distance_from(point))


@contextmanager
def _as_photo_problems() -> Iterator[None]:
    try:
        yield
    except (InputError, UnmetError) as error:
        error.holding(PhotoProblem(each.message, each.suggestion, fix=each.fix) for each in error.problems)
        raise
