"""The layouts of the Pac-Man search exercises."""

import numpy as np

from mazepipe.formats.detection import has_words
from mazepipe.formats.text.character_table import UNKNOWN, Page, split_lines, without_captions
from mazepipe.formats.wall_map import Mark, WallMap, bounds, first_of

FLOOR, WALL, START, GOAL = range(1, 5)


def read_pacman(data: bytes) -> WallMap:
    body = without_captions(split_lines(data), lambda text: "%" in text and not has_words(text))
    # Capsules and ghosts stand on floor.
    page = Page([line for line in body if line.text.strip()], {"oG1234": FLOOR, "%": WALL, "P": START, ".": GOAL})
    if found := first_of(page.kinds == UNKNOWN):
        raise page.unknown(*found, "a layout has % for a wall, P for the start and a dot for each goal")
    page.crop(bounds(page.kinds == WALL)[1])
    walls = page.kinds == WALL
    if walls[0].all() and walls[-1].mean() < 0.9:
        raise page.cut_off("its bottom wall is not whole")
    starts, goals = (
        [Mark(x, y, page.at(y, x)) for y, x in np.argwhere(page.kinds == kind).tolist()] for kind in (START, GOAL)
    )
    return WallMap(walls, "tile", "a Pac-Man layout", starts, goals)
