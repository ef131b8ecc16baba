"""Marks that are written outside a text maze, beside the gaps of its border."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from mazepipe.formats.detection import GOALS, STARTS
from mazepipe.formats.text.character_table import Line, Page
from mazepipe.formats.wall_map import Flags, Mark, Position, cell_mark

MARK = re.compile(rf"(?<!\w)[{STARTS}{GOALS}](?!\w)")
ARROWS = " \t<>^vV←↑→↓"


class Label(NamedTuple):
    letter: str
    row: int
    column: int
    place: Position


def marks_at_gaps(lines: list[Line], page: Page, walls: Flags, down: int, across: int) -> tuple[list[Mark], list[Mark]]:
    """The starts and the goals around a page of line art, each in the cell behind its gap."""
    starts: list[Mark] = []
    goals: list[Mark] = []
    for label in _labels(lines, page):
        rows = _tiles_facing(label.row, page.kinds.shape[0], down, walls.shape[0])
        columns = _tiles_facing(label.column, page.kinds.shape[1], across, walls.shape[1])
        gap = next(((x, y) for y in rows for x in columns if not walls[y, x]), None)
        if gap is None:
            raise label.place.error("this end lies outside the maze", "put it in a cell, or beside a gap")
        (starts if label.letter in STARTS else goals).append(cell_mark(gap[0] // 2, gap[1] // 2, walls, label.place))
    return starts, goals


def _labels(lines: list[Line], page: Page) -> Iterator[Label]:
    height, width = page.kinds.shape
    above, below = lines[: page.lines[0].number - 1], lines[page.lines[-1].number :]
    rows = [
        *((-1, line) for line in takewhile(_is_no_caption, reversed(above))),
        *enumerate(page.lines),
        *((height, line) for line in takewhile(_is_no_caption, below)),
    ]
    for row, line in rows:
        for found in MARK.finditer(line.text.expandtabs()):
            if not (0 <= row < height and 0 <= found.start() - page.left < width):
                yield Label(found[0], row, found.start() - page.left, line.at(found.start()))


def _is_no_caption(line: Line) -> bool:
    return not MARK.sub("", line.text).strip(ARROWS)


def _tiles_facing(place: int, characters: int, pitch: int, tiles: int) -> list[int]:
    """Along one axis: the border for a place beyond it, else its cell, or both cells if it is level with a post."""
    if not 0 <= place < characters:
        return [0 if place < 0 else tiles - 1]
    return [tile for near in (place - 1, place) if 0 < (tile := near // pitch * 2 + 1) < tiles]
