"""Drawings on a page that holds more than the maze."""

import pytest
from loading_support import drawing, encoded, load, scaled, walls_of
from PIL import Image, ImageDraw, ImageFont
from support import one_maze

from mazepipe import InputError

pytestmark = pytest.mark.usefixtures("plain_install")

MARGIN, CELL = 72, 24
MAZES = [
    one_maze({"width": width, "height": height}, {"generate": algorithm}, {"entrances": placement}, seed=width)
    for width, height, algorithm, placement in [(12, 10, "backtracker", "corners"), (7, 9, "kruskal", "opposite")]
]


def arrows(pen, maze, size, tip=12, tail=-30):
    for cell, side in maze.openings:
        y, x = divmod(cell, maze.grid.width)
        dx, dy = [(0, 1), (-1, 0), (0, -1), (1, 0)][side]

        def at(inward, aside=0, x=x, y=y, dx=dx, dy=dy):
            inward -= CELL // 2
            return MARGIN + 13 + CELL * x + dx * inward + dy * aside, MARGIN + 13 + CELL * y + dy * inward + dx * aside

        pen.line([at(tail), at(tip - 5)], "black", 2)
        pen.polygon([at(tip - 10, -6), at(tip - 10, 6), at(tip)], "black")


def rule(above):
    return lambda pen, maze, size: pen.line((MARGIN, MARGIN - above, size[0] - MARGIN, MARGIN - above), "black")


def frame(inset, radius=0):
    return lambda pen, maze, size: pen.rounded_rectangle(
        (inset, inset, size[0] - 1 - inset, size[1] - 1 - inset), radius, outline="black", width=2
    )


def name_line(pen, maze, size):
    pen.text((10, 8), "Name:", "black", ImageFont.load_default(16))
    pen.line((60, 25, size[0] - 20, 25), "black")


def worksheet(*page):
    for draw in (arrows, frame(3), name_line):
        draw(*page)


EXTRAS = {
    "arrows through the gaps": arrows,
    "arrowheads in the gaps": lambda *page: arrows(*page, tip=7),
    "arrows from the gaps": lambda *page: arrows(*page, tip=13, tail=0),
    **{f"a rule {above} above": rule(above) for above in (6, 24, 35, 48)},
    **{f"a frame {inset} in": frame(inset) for inset in (0, 3, 24, 48, 62)},
    "a rounded frame": frame(10, radius=16),
    "a line for a name": name_line,
    "a worksheet": worksheet,
}


def page(maze, extra):
    image = drawing(maze, margin=MARGIN)
    extra(ImageDraw.Draw(image), maze, image.size)
    return image


@pytest.mark.parametrize("factor", [1, 1.37])
@pytest.mark.parametrize("maze", MAZES, ids=str)
@pytest.mark.parametrize("extra", EXTRAS)
def test_ink_that_touches_no_wall_changes_nothing(extra, maze, factor):
    loaded = load(encoded(scaled(page(maze, EXTRAS[extra]), factor)))
    assert (walls_of(loaded), loaded.start, loaded.goals) == (walls_of(maze), maze.start, maze.goals)


def test_a_rule_above_a_closed_maze_is_no_wall():
    closed = one_maze({"width": 12, "height": 7})
    for above in (6, CELL):
        assert walls_of(load(encoded(page(closed, rule(above))))) == walls_of(closed)


@pytest.mark.parametrize("seed", range(8))
def test_walls_that_stand_free_are_kept(seed):
    maze = one_maze({"width": 9, "height": 8}, {"generate": "prim"}, {"braid": 1}, "entrances", seed=seed)
    assert walls_of(load(encoded(page(maze, worksheet)))) == walls_of(maze)


def test_a_caption_that_rests_on_the_wall_hides_no_arrow():
    maze = one_maze(
        {"width": 13, "height": 6}, {"generate": "kruskal"}, {"braid": 1}, {"entrances": "opposite"}, seed=588
    )
    image = page(maze, arrows)
    ImageDraw.Draw(image).text((115, 58), "Start here", "black", ImageFont.load_default(14))
    assert walls_of(load(encoded(image))) == walls_of(maze)


def test_one_of_two_mazes_is_not_picked_in_silence():
    one = drawing(MAZES[0], margin=MARGIN)
    both = Image.new("RGB", (2 * one.width, one.height))
    for left in (0, one.width):
        both.paste(one, (left, 0))
    with pytest.raises(InputError, match="a second maze"):
        load(encoded(both))


def test_a_side_between_two_gaps_is_no_rule():
    maze = load("+-+-+-+-+\n         \n+-+ +-+-+\n|   |   |\n+ +-+ + +\n|     | |\n+ +-+-+ +\n| |     |\n+-+-+-+-+\n")
    assert walls_of(load(encoded(drawing(maze)))) == walls_of(maze)


@pytest.mark.parametrize("offset", [8, 12, 16])
def test_a_stroke_joined_to_a_wall_makes_no_finer_grid(offset):
    def stroke(pen, maze, size):
        x = MARGIN + 3 * CELL + offset
        pen.rectangle((x, MARGIN, x + 1, MARGIN + 3 * CELL), "black")

    with pytest.raises(InputError, match="no upright grid"):
        load(encoded(page(MAZES[0], stroke)))
