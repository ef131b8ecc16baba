"""The compact text in which an underscore is the floor of a cell:  |_ _| |"""

import re

import numpy as np

from mazepipe.formats.detection import GOALS, STARTS, has_words
from mazepipe.formats.text.character_table import UNKNOWN, Page, split_lines, without_captions
from mazepipe.formats.text.outside_marks import marks_at_gaps
from mazepipe.formats.wall_map import WallMap, between_cells, bounds, cell_mark, first_of

BELOW, BESIDE, NOTE, START, GOAL = range(1, 6)


def read_underscores(data: bytes) -> WallMap:
    lines = split_lines(data)
    body = without_captions(lines, lambda text: bool(re.search("[_|]", text)) and not has_words(text))
    kinds = {"_": BELOW, "|": BESIDE, ".,*": NOTE, STARTS: START, GOALS: GOAL}
    page = Page([line for line in body if line.text.strip()], kinds)
    if found := first_of(page.kinds == UNKNOWN):
        raise page.unknown(*found, "walls are _ and |, and a cell may hold S, E, F or G")
    beside = page.kinds == BESIDE
    if beside[0].any() or not beside.any():
        raise page.at(0, 0).error("the maze must begin with its top wall, a line of underscores")
    columns = bounds(beside)[1]
    if found := first_of(page.kinds[:, columns.stop :] == BELOW):
        raise page.at(found[0], columns.stop + found[1]).error("this line runs past the right-hand wall")
    page.crop(columns)
    beside, below = beside[:, columns], page.kinds == BELOW
    pitch = int(np.gcd.reduce(np.flatnonzero(beside.any(axis=0))))
    if pitch < 2:
        row, column = first_of(beside & (np.arange(beside.shape[1]) % 2 == 1)) or (1, 0)
        raise page.at(row, column).error("this wall is out of line with the others")
    if pitch > 4 and pitch % 2 == 0:  # a corridor with no walls across it
        pitch = 2

    if page.lengths()[-1] < beside.shape[1] - 1:
        raise page.cut_off("its last line stops short")

    floors = np.asarray(below[:, :-1].reshape(len(below), -1, pitch)[:, :, 1:].any(axis=2))
    places = [np.argwhere(page.kinds == kind).tolist() for kind in (START, GOAL)]
    for y, x in places[0] + places[1]:
        if y == len(floors) - 1 and x % pitch:  # the letter hides the bottom wall
            floors[y, x // pitch] = True
    if (~floors[-1]).sum() > max(2, floors.shape[1] // 4) and floors[0].mean() > 0.7:
        raise page.cut_off("it has no bottom wall")
    walls = between_cells(floors, beside[1:, ::pitch])
    starts, goals = ([cell_mark(x // pitch, y - 1, walls, page.at(y, x)) for y, x in marks] for marks in places)
    outer_starts, outer_goals = marks_at_gaps(lines, page, walls, 1, pitch)
    return WallMap(walls, "cell", "line art of underscores", starts + outer_starts, goals + outer_goals)
