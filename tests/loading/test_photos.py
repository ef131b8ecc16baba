"""Finding the route in a photo, and knowing when not to trust it."""

import math
import random

import numpy as np
import pytest
from loading_support import drawing, encoded, load, scaled, wall_segments, walls_of
from PIL import Image, ImageChops, ImageDraw, ImageFont, ImageOps
from spoiling import GRIDS, Shot, picture_of, shot, verdict
from support import one_maze
from test_extra_ink import frame, page, worksheet

import mazepipe
from mazepipe import InputError, UnmetError

MAZE = one_maze({"width": 7, "height": 6}, "generate", "entrances", "solve", seed=3)
CLOSED = MAZE.with_openings([])
ROUND = one_maze({"kind": "polar", "rings": 4}, "generate", {"entrances": "center"}, "solve")
PITCH = 24


def middle(cell, margin=12):
    return margin + 12.5 + PITCH * (cell % 7), margin + 12.5 + PITCH * (cell // 7)


def solve(image, *ends, **options):
    return mazepipe.read_photo(encoded(image), **options).solve(*ends)


def cells_of(route, margin=12):
    cells = [int((y - margin) // PITCH * 7 + (x - margin) // PITCH) for x, y in route.points[3:-3]]
    return tuple(dict.fromkeys(cells))


def side_between(one, other):
    (x, y), (next_x, next_y) = middle(one), middle(other)
    half_x, half_y = (next_y - y) * 0.44, (next_x - x) * 0.44
    x, y = (x + next_x) / 2, (y + next_y) / 2
    return x - half_x, y - half_y, x + half_x, y + half_y


@pytest.mark.parametrize("grid", GRIDS)
def test_a_spoiled_photo_of_any_flat_grid_gives_the_true_route(grid):
    assert verdict(shot(grid, 1, sizes=(8, 8))).removesuffix(", with a doubt" * (grid == "organic")) == "right"


def test_the_judge_of_routes_knows_a_wrong_one():
    flat = Shot(MAZE, b"", np.eye(3), {"cell_size": PITCH, "margin": 12})
    true = [middle(cell) for cell in MAZE.solution]
    assert flat.is_true(true)
    assert not flat.is_true([true[0], true[-1]])
    assert not flat.is_true(true[:-4])
    assert not flat.is_true([(3, true[0][1]), (3, 165), (190, 165), (190, true[-1][1])])


@pytest.mark.parametrize("seed", [1, 2])
def test_a_slanted_square_maze_becomes_a_true_one(seed):
    photo = shot("square", seed, sizes=(9, 9))
    maze = load(photo.jpeg, "photo.jpg", unit="cell")
    assert (walls_of(maze), maze.start, maze.goals) == (walls_of(photo.maze), photo.maze.start, photo.maze.goals)


def test_a_round_maze_cannot_become_square_cells():
    with pytest.raises(InputError, match="cannot be read as square cells"):
        load(encoded(picture_of(ROUND)), unit="cell")


def with_a_pen():
    rng, image = random.Random(2), Image.new("RGB", (194, 170), "#eee8d8")
    for ends in wall_segments(MAZE):
        points = [(13 + PITCH * x + rng.uniform(-1, 1), 13 + PITCH * y + rng.uniform(-1, 1)) for x, y in ends]
        ImageDraw.Draw(image).line(points, rng.choice(["#223388", "#4455aa"]), 2)
    return image


def in_many_colors():
    rng, image = random.Random(1), Image.new("RGB", (194, 170), "#ecf0f1")
    for ends in wall_segments(MAZE):
        color = rng.choice(["#e74c3c", "#2ecc71", "#3498db", "#95a5a6"])
        ImageDraw.Draw(image).line([(13 + PITCH * x, 13 + PITCH * y) for x, y in ends], color, 2)
    return image


LOOKS = {
    "a pen": with_a_pen,
    "many colors": in_many_colors,
    "light walls": lambda: drawing(MAZE, ink="white", paper="navy"),
    "nothing behind": lambda: drawing(MAZE, paper=(0, 0, 0, 0), mode="RGBA"),
    "a tinted floor": lambda: drawing(MAZE, floor=lambda far: "#ffe080"),
}


@pytest.mark.parametrize("look", LOOKS)
def test_walls_may_have_any_color(look):
    route = solve(LOOKS[look]())
    assert (cells_of(route), route.doubts) == (MAZE.solution, ())


def test_the_route_keeps_to_the_middle_of_the_corridors():
    route = solve(drawing(MAZE))
    offsets = [min(abs((place - 12.5) % PITCH - PITCH / 2) for place in point) for point in route.points]
    assert np.median(offsets) < 1.5
    assert max(offsets) < PITCH / 4


@pytest.mark.parametrize("extra", [worksheet, frame(48), frame(56)])
def test_no_route_goes_around_the_outside(extra):
    assert cells_of(solve(page(MAZE, extra), middle(0, 72), middle(41, 72)), 72) == MAZE.solution


@pytest.mark.parametrize(("first", "second"), [("red", "blue"), ("#1fa34a", "red"), ("#1fa34a", "#2a7de1")])
def test_colored_marks_are_the_ends(first, second):
    image = drawing(CLOSED)
    for cell, color in ((30, first), (9, second)):
        ImageDraw.Draw(image).circle(middle(cell), 6, color)
    assert cells_of(solve(image)) == mazepipe.solve(CLOSED, start=30, goal=9).solution
    assert (load(encoded(image)).start, load(encoded(image)).goals) == (30, (9,))


def test_one_gap_leads_to_the_center():
    photo = Shot(ROUND, encoded(picture_of(ROUND, marks=False)), np.eye(3), {"cell_size": 28})
    assert verdict(photo) == "right"


def test_ends_are_asked_for_in_pixels_and_the_example_works():
    with pytest.raises(InputError, match="the border has no gap") as caught:
        solve(drawing(CLOSED))
    ends = [tuple(map(int, place.split(","))) for place in caught.value.problems[0].fix.values()]
    assert cells_of(solve(drawing(CLOSED), *ends)) == MAZE.solution


def test_given_ends_may_lie_beside_a_gap_but_not_far_away():
    assert cells_of(solve(drawing(MAZE), (190, 145), (2, 25))) == MAZE.solution[::-1]
    with pytest.raises(InputError, match="the start 900,5 lies outside the maze"):
        solve(drawing(MAZE), (900, 5))
    assert "lies on a wall" in solve(drawing(MAZE), (60, 12), middle(41)).doubts[0]


def a_shortcut():
    """The wall whose loss would shorten the route the most."""
    steps = {cell: index for index, cell in enumerate(MAZE.solution)}
    pairs = [
        (cell, cell + step)
        for cell in steps
        for step in (1, 7)
        if cell + step in steps and 0 < cell % 7 < 6 and 7 < cell < 35
    ]
    return side_between(*max(pairs, key=lambda pair: abs(steps[pair[0]] - steps[pair[1]])))


def test_a_faint_wall_is_a_wall_and_is_reported():
    image = drawing(MAZE)
    ImageDraw.Draw(image).line(a_shortcut(), "white", 6)
    shorter = cells_of(solve(image))
    ImageDraw.Draw(image).line(a_shortcut(), "#c8c8c8", 2)
    route = solve(image)
    assert len(shorter) < len(MAZE.solution)
    assert cells_of(route) == MAZE.solution
    assert "faint line" in route.doubts[0]
    assert cells_of(solve(image, threshold=0.4)) == shorter


def test_a_route_does_not_slip_through_a_break_in_a_wall():
    image, (x, y, other_x, other_y) = drawing(MAZE), a_shortcut()
    ImageDraw.Draw(image).circle(((x + other_x) / 2, (y + other_y) / 2), 3, "white")
    assert cells_of(solve(image)) == MAZE.solution


@pytest.mark.parametrize(("color", "message"), [("black", "no route"), ("#c8c8c8", "a faint line at")])
def test_a_line_across_the_only_route_leaves_none(color, message):
    image = drawing(MAZE)
    ImageDraw.Draw(image).line(side_between(*MAZE.solution[8:10]), color, 2)
    with pytest.raises(UnmetError, match=message):
        solve(image)


def test_a_wide_black_area_is_a_wall_and_no_shadow():
    image = drawing(MAZE)
    ImageDraw.Draw(image).rectangle((60, 12, 132, 158), "black")
    with pytest.raises((UnmetError, InputError)):
        solve(image, middle(0), middle(41))


def test_the_ruling_of_the_paper_is_crossed_with_a_word():
    ruled = Image.new("RGB", (194, 170), "white")
    for place in range(13, 194, PITCH):
        ImageDraw.Draw(ruled).line([(place, 0), (place, 170), (0, 170), (0, place), (194, place)], "#d0d0d0", 2)
    route = solve(ImageChops.multiply(drawing(MAZE), ruled), middle(0), middle(41))
    assert cells_of(route) == MAZE.solution
    assert "ruling of the paper" in route.doubts[0]


def test_of_two_mazes_the_start_chooses_one():
    both = Image.new("RGB", (500, 170), "white")
    for left in (0, 300):
        both.paste(drawing(MAZE), (left, 0))
    with pytest.raises(InputError, match="a second maze"):
        solve(both)
    assert math.dist(solve(both, (325, 25)).points[-1], (480, 145)) < PITCH / 2


def prose():
    image = Image.new("RGB", (400, 300), "white")
    ImageDraw.Draw(image).text((10, 10), "There is no maze on this page\n" * 9, "black", ImageFont.load_default(26))
    return image


NO_MAZES = {
    "prose": prose,
    "a table": lambda: drawing(MAZE.replace(open_sides=bytes(42), solution=None)),
    "a bar code": lambda: ImageOps.expand(
        scaled(Image.fromarray(np.random.default_rng(1).random((21, 21)) > 0.5), 8, Image.Resampling.NEAREST), 20, 1
    ),
    "a fractal": lambda: Image.effect_mandelbrot((200, 200), (-2, -1.5, 1, 1.5), 50),
    "blank": lambda: Image.new("RGB", (50, 50), "white"),
    "one pixel": lambda: Image.new("RGB", (1, 1)),
}


@pytest.mark.parametrize("kind", NO_MAZES)
def test_a_picture_of_something_else_holds_no_maze(kind):
    photo = mazepipe.read_photo(encoded(NO_MAZES[kind]()))
    with pytest.raises(InputError, match="no maze was found"):
        photo.solve()
    assert photo.draw_walls().size == photo.image.size


def test_a_loaded_photo_is_a_solved_maze_of_tiles_with_no_shorter_way_through_a_wall():
    maze = load(encoded(drawing(MAZE)), format="photo")
    tiles_a_cell = maze.grid.width / 7
    assert len(maze.solution) / tiles_a_cell == pytest.approx(len(MAZE.solution), rel=0.1)
    assert len(mazepipe.solve(maze).solution) > len(maze.solution) / 2


@pytest.mark.parametrize(
    "call",
    [
        lambda content: mazepipe.read_photo(7),
        lambda content: mazepipe.read_photo("missing.jpg"),
        lambda content: mazepipe.read_photo(content, threshold=3),
        lambda content: mazepipe.read_photo(content, page=2),
        lambda content: mazepipe.read_photo(content).solve("left"),
        lambda content: mazepipe.read_photo(content).solve((math.nan, 3)),
        lambda content: mazepipe.read_photo(content).solve((1e300, 3)),
        lambda content: mazepipe.read_photo(content).solve().draw("no color"),
    ],
)
def test_a_bad_argument_is_an_input_error(call):
    with pytest.raises(InputError):
        call(encoded(drawing(MAZE)))
