"""The rule that corridors are wide enough for a pencil, and in an answer for the eye."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mazepipe.book.edition import Edition
from mazepipe.book.figure import Weights, largest_scale
from mazepipe.book.layouts.classic import Layout
from mazepipe.book.pagination import Page
from mazepipe.drawing.styles import style_of
from mazepipe.drawing.units import Measure
from mazepipe.errors import UnmetError
from mazepipe.model.grid import Grid

OPTIONS = {"puzzles": "min_corridor", "answers": "min_answer_corridor"}
BESIDE_SIGNS = 0.88
"""About how much of its size a maze keeps once the arrows and words stand around it."""


class Corridor(NamedTuple):
    maze: str
    page: Page
    width: float


def check_grid(layout: Layout, grid: Grid) -> None:
    """Before any maze is made: refuse a grid whose corridors are too narrow even with nothing around them."""
    sheet = layout.sheet
    weights, corridors = Weights(style_of(grid, sheet.options).proportions(grid), sheet.options), []
    for page in (Page(1, "puzzles"), Page(1, "answers"))[: 1 if sheet.options.answers == "none" else 2]:
        scale = largest_scale(weights.proportions.extent, layout.slots(page)[0].room)
        corridors.append(Corridor(f"a {grid} maze", page, weights.clear_width(scale, sheet.thinnest)))
    _check(layout, corridors, is_exact=False)


def check_corridors(edition: Edition) -> None:
    _check(edition.layout, _printed(edition), is_exact=True)


def _printed(edition: Edition) -> Iterator[Corridor]:
    sheet = edition.sheet
    for page in (page for page in (*edition.pages, *edition.answer_booklet) if page.kind in OPTIONS):
        for number, slot in zip(page.puzzles, edition.layout.slots(page), strict=False):
            figure = (puzzle := edition.puzzles[number]).figure()
            scale = edition.fitted(number, page, slot, figure).frame.scale
            width = figure.weights.clear_width(scale, sheet.thinnest)
            yield Corridor(f"maze {puzzle.position} of the set {puzzle.set_name!r} ({puzzle.grid})", page, width)


def _check(layout: Layout, corridors: Iterable[Corridor], is_exact: bool) -> None:
    """Name the corridor that falls shortest, so that one change mends them all."""
    sheet = layout.sheet

    def least(corridor: Corridor) -> Measure:
        length: Measure = getattr(sheet.options, OPTIONS[corridor.page.kind])
        return length

    def share(corridor: Corridor) -> float:
        return (corridor.width + sheet.thinnest) / (max(least(corridor).points, sheet.thinnest) + sheet.thinnest)

    if not (narrow := [each for each in corridors if each.width < least(each).points or not each.width]):
        return
    maze, page, width = worst = min(narrow, key=share)
    millimeters = math.floor(100 * width / Measure(1, "mm").points) / 100
    percent = math.ceil(100 - 100 * share(worst) * (0.98 if is_exact else BESIDE_SIGNS))
    smaller = f"make the grid about {percent}% smaller each way" if width else "make the grid far smaller"
    fewer = f"lower `{page.kind}_per_page`, " * (len(layout.slots(page)) > 1)
    option = f"`{OPTIONS[page.kind]}`"
    raise UnmetError(
        f"in the {page.kind}, {maze} has corridors {'at most ' * (not is_exact)}{millimeters:g}mm wide, and {option} "
        f"is {least(worst)}; {smaller}, {fewer}choose larger `paper`, or lower {option}"
    )
