"""What lies at the edges of text tiles: rows with no wall in them, and marks outside the border."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import takewhile

import numpy as np

from mazepipe.formats.text.character_table import Line, Page
from mazepipe.formats.wall_map import Flags, Mark, WallMap, bounds

BLANKS_LEFT_OUT = "empty lines and blanks around the maze are left out; if they are floor, write every floor as a dot"


def with_marked_rows(lines: list[Line], body: list[Line], marks: str) -> list[Line]:
    """The body, and the rows next to it that hold nothing but marks. `Eggs` is still a title."""
    is_row = re.compile(rf"(?!.*\w[a-z])[\s{marks}]*").fullmatch

    def reach(beyond: Iterable[Line], edge: Line) -> int:
        rows = takewhile(lambda line: is_row(line.text), beyond)
        return [edge, *(line for line in rows if line.text.strip())][-1].number

    first = reach(reversed(lines[: body[0].number - 1]), body[0])
    return lines[first - 1 : reach(lines[body[-1].number :], body[-1])]


def within_border(wall_map: WallMap) -> WallMap | None:
    """If the maze has an outer wall, with only marks beside its gaps beyond it: the maze, with them in the gaps."""
    if not wall_map.walls.any():
        return None
    rows, columns = bounds(wall_map.walls)
    walls = wall_map.walls[rows, columns]
    if not _has_border(walls):
        return None
    height, width = walls.shape
    starts, goals = (
        [
            Mark(min(max(x - columns.start, 0), width - 1), min(max(y - rows.start, 0), height - 1), place)
            for x, y, place in marks
        ]
        for marks in (wall_map.starts, wall_map.goals)
    )
    if any(walls[y, x] for x, y, _ in starts + goals):
        return None
    return replace(wall_map, walls=walls, starts=starts, goals=goals)


def _has_border(walls: Flags) -> bool:
    sides = walls[0], walls[-1], walls[:, 0], walls[:, -1]
    return min(walls.shape) >= 3 and all(side.mean() > 0.5 for side in sides)


def with_blank_rows(wall_map: WallMap, lines: list[Line], page: Page) -> WallMap:
    """A maze with no border, and the lines of blanks next to it that are just as long as its rows."""
    rows = [lines[line.number - 1].text for line in page.lines if line.text]
    lengths = {len(row) for row in rows}
    width = max(lengths) if len(lengths) == 1 else page.left + page.kinds.shape[1]
    filled = lines if lines[-1].text else lines[:-1]
    sides = filled[: page.lines[0].number - 1][::-1], filled[page.lines[-1].number :]
    above, below = (
        list(takewhile(lambda line: line.text.isspace() and len(line.text) == width, side)) for side in sides
    )
    notes = [
        f"line {line.number} is all blanks and as long as a row, so it is floor" for line in above[-1:] + below[-1:]
    ]
    has_empty_line = any(side and not side[0].text.strip() for side in sides) and not notes
    has_empty_line |= page.lines[-1].number - page.lines[0].number >= len(page.lines)
    if has_empty_line or page.left or all(row.endswith(" ") for row in rows):
        notes.append(BLANKS_LEFT_OUT)
    starts, goals = (
        [mark._replace(y=mark.y + len(above)) for mark in marks] for marks in (wall_map.starts, wall_map.goals)
    )
    walls = np.pad(wall_map.walls, ((len(above), len(below)), (0, 0)))
    return replace(wall_map, walls=walls, starts=starts, goals=goals, notes=notes)
