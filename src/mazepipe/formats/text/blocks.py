"""Text in which every character is a tile: `#` or another block for a wall."""

import re
from collections import Counter

import numpy as np

from mazepipe.formats.detection import BLOCK_WALLS, GOALS, STARTS, has_words
from mazepipe.formats.text.block_edges import with_blank_rows, with_marked_rows, within_border
from mazepipe.formats.text.character_table import BLANK, UNKNOWN, Line, Page, split_lines, without_captions
from mazepipe.formats.wall_map import Flags, Mark, WallMap, bounds, first_of

FLOOR, WALL, ROUTE, DIGIT, START, GOAL = range(1, 7)
FLOORS, ROUTES, DIGITS = "._·░⬜", "*•", "0123456789"
SAMPLED_LINES = 50


def read_blocks(data: bytes) -> WallMap:
    lines = split_lines(data)
    counts = Counter("".join(line.text for line in lines[:SAMPLED_LINES] if not has_words(line.text)))
    wall = max(BLOCK_WALLS.replace("*", "") if counts["#"] else BLOCK_WALLS, key=counts.__getitem__)
    body = with_marked_rows(lines, without_captions(lines, lambda text: _is_row(text, wall)), STARTS + GOALS)
    is_lettered = not any(mark in line.text for line in body for mark in STARTS + GOALS)
    if is_lettered:
        wider = with_marked_rows(lines, body, "AB")
        letters = Counter("".join(line.text for line in wider))
        body = wider if letters["A"] == 1 and letters["B"] else body  # a lone `A` is a title
    starts, goals = ("A", "B") if is_lettered else (STARTS, GOALS)
    kinds = {FLOORS: FLOOR, ROUTES: ROUTE, DIGITS: DIGIT, starts: START, goals: GOAL, wall: WALL}
    page = Page(_rows(body, wall), kinds)
    page.crop(bounds(page.kinds != BLANK)[1])

    walls = page.kinds == WALL
    step = _characters_a_tile(page, walls, wall)
    if found := first_of((page.kinds == UNKNOWN) | ((page.kinds == DIGIT) & (step == 1))):
        raise page.unknown(*found, f"a wall is {wall}, a floor is a blank or a dot, and the ends are S and E, F or G")
    _check_lengths(page, walls, has_last_break=body[-1] is not lines[-1])
    start_marks, goal_marks = (
        [Mark(x // step, y, page.at(y, x)) for y, x in np.argwhere(page.kinds == kind).tolist()]
        for kind in (START, GOAL)
    )
    source = f"text with {wall} walls" + f", {step} characters a tile" * (step > 1)
    wall_map = WallMap(walls[:, ::step], "tile", source, start_marks, goal_marks)
    floors = page.kinds == FLOOR
    if (bordered := within_border(wall_map)) and floors[bounds(walls)].sum() == floors.sum():
        return bordered
    return wall_map if floors.any() else with_blank_rows(wall_map, lines, page)


def _is_row(text: str, wall: str) -> bool:
    marked = "".join(text.split())
    strange = marked.translate(dict.fromkeys(map(ord, wall + FLOORS + ROUTES + STARTS + GOALS)))
    if not strange:
        return wall in marked or any(floor in marked for floor in FLOORS)
    if wall * 2 in marked and strange.isdecimal() and len(strange) < 0.8 * len(marked):
        return True  # a solution in numbers
    # A damaged row is still a row, to be reported; a title such as `### Level one ###` is not.
    has_title = has_words(" ".join(re.findall(r"(?<!\S)\w+", text)))
    return not has_title and len(strange) <= len(marked) / 2 and (wall in marked or len(strange) < len(marked) / 2)


def _rows(body: list[Line], wall: str) -> list[Line]:
    """Empty lines mean nothing, unless one is a corridor that runs out of both sides of the maze."""
    filled = [line for line in body if line.text.strip()]
    if len(filled) == len(body) or any(floor in line.text for line in filled for floor in FLOORS):
        return filled
    width = max(len(line.text.rstrip()) for line in filled)
    posts = [set(line.text.strip()[::2]) == {wall} for line in filled]
    rows: list[Line] = []
    seen, lacks_a_row = 0, len(filled) % 2 == 0
    for line in body:
        if line.text.strip():
            seen += 1
        elif lacks_a_row and seen % 2 and all(posts[:seen:2]) and all(posts[seen::2]):
            lacks_a_row = False
        elif line.text != " " * width:
            continue
        rows.append(line)
    return rows


def _characters_a_tile(page: Page, walls: Flags, wall: str) -> int:
    """More than one where tiles are spaced out, doubled to look square, or widened to hold numbers."""
    width = walls.shape[1]
    is_spaced = not page.kinds[:, 1::2].any() and (page.kinds[:, ::2] != BLANK).mean(axis=1).max() > 0.7
    if is_spaced and width > 3:
        return 2
    edges = np.flatnonzero((walls[:, 1:] != walls[:, :-1]).any(axis=0)) + 1
    common = int(np.gcd.reduce([width, *edges]))
    if (page.kinds == DIGIT).any():
        longest = max(len(number) for line in page.lines for number in re.findall(r"\d+", line.text))
        return longest + 1 if common % (longest + 1) == 0 else 1
    return 2 if wall == "█" and common % 2 == 0 else 1


def _has_blank_floors(page: Page) -> bool:
    has_label = any(set(line.text.strip()) <= set(STARTS + GOALS) for line in (page.lines[0], page.lines[-1]))
    return has_label or any(" " in line.text.strip() for line in page.lines) or not (page.kinds == FLOOR).any()


def _check_lengths(page: Page, walls: Flags, has_last_break: bool) -> None:
    lengths, width = page.lengths(), walls.shape[1]
    if not _has_blank_floors(page) and len(set(lengths)) > 1:
        usual = Counter(lengths).most_common(1)[0][0]
        row = next(row for row, length in enumerate(lengths) if length != usual)
        fault = f"this row has {lengths[row]} tiles, and the others have {usual}"
        if row == len(lengths) - 1 and lengths[row] < usual:
            raise page.cut_off(fault)
        raise page.at(row, min(lengths[row], usual)).error(f"{fault}")
    is_bordered = min(walls[0].mean(), walls[:, 0].mean()) > 0.5
    may_be_a_gap = has_last_break and width - lengths[-1] <= 2
    if is_bordered and walls[-1].any() and page.ends_short() and not may_be_a_gap:
        raise page.cut_off(f"its last row has {lengths[-1]} characters, and the others have {width}")
