"""Pictures as other programs draw and save them."""

import struct
import zlib

import numpy as np
import pytest
from loading_support import drawing, encoded, load, scaled, tiles_of, walls_of
from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps
from support import one_maze, render

import mazepipe
from mazepipe import InputError

pytestmark = pytest.mark.usefixtures("plain_install")

NEAREST, BILINEAR = Image.Resampling.NEAREST, Image.Resampling.BILINEAR
MAZES = [
    one_maze({"width": width, "height": height}, {"generate": algorithm}, {"entrances": placement}, seed=width)
    for width, height, algorithm, placement in [(5, 4, "backtracker", "corners"), (23, 17, "kruskal", "opposite")]
]
TILES = ["##.#######", "#........#", "#.###.##.#", "#..#...#.#", "##.#.#.###", "#..#.#...#", "#######.##"]
SOLVABLE_TILES = ["##S#######", *TILES[1:-1], "#######G##"]


def blocks(size=1, rows=TILES):
    image = Image.fromarray(np.array([[char != "#" for char in row] for row in rows])).convert("RGB")
    return scaled(image, size, NEAREST)


def captioned(maze):
    image = drawing(maze, margin=50)
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(16)
    pen.text((50, 10), "Puzzle 12", "black", font)
    pen.text((4, 52), "in >", "black", font)
    pen.text((50, image.height - 25), "page 3", "black", font)
    return image


def lettered(maze):
    image = drawing(maze, cell=36)
    for cell, letter in ((maze.start, "S"), (maze.goals[0], "E")):
        y, x = divmod(cell, maze.grid.width)
        ImageDraw.Draw(image).text((31 + 36 * x, 31 + 36 * y), letter, "black", ImageFont.load_default(18), anchor="mm")
    return image


def with_route(maze, color):
    image, width = drawing(maze), maze.grid.width
    points = [(25 + 24 * (cell % width), 25 + 24 * (cell // width)) for cell in mazepipe.solve(maze).solution]
    ImageDraw.Draw(image).line(points, color, 2)
    return image


def with_arrow_and_title(maze):
    image, x = drawing(maze, margin=60), 73 + 24 * (maze.start % maze.grid.width)
    pen = ImageDraw.Draw(image)
    pen.text((60, 2), "A BIG MAZE", "black", ImageFont.load_default(20), stroke_width=1)
    pen.line((x, 35, x, 70), "black", 2)
    pen.polygon([(x - 5, 64), (x + 5, 64), (x, 74)], "black")
    return image


def ruled(image, size):
    pixels = np.array(image)
    pixels[::size] = pixels[:, ::size] = 150
    return Image.fromarray(pixels)


def clipped(maze):
    image = drawing(maze, wall=6, margin=0)
    return image.crop((3, 3, image.width - 3, image.height - 3))


DRAWINGS = {
    "hairlines": lambda maze: drawing(maze, cell=6, wall=1, margin=0),
    "thick walls": lambda maze: drawing(maze, cell=20, wall=14),
    "round caps": lambda maze: drawing(maze, cell=30, wall=9, caps="round"),
    "no caps": lambda maze: drawing(maze, wall=6, caps="butt"),
    "oblong cells": lambda maze: drawing(maze, cell=(30, 18)),
    "a border clipped by the edge": clipped,
    "shrunk": lambda maze: scaled(drawing(maze, cell=40, wall=4), 0.37),
    "shrunk to faint lines": lambda maze: scaled(drawing(maze, cell=30, wall=2), 0.47, BILINEAR),
    "enlarged": lambda maze: scaled(drawing(maze, cell=10, wall=1), 3.3, BILINEAR),
    "enlarged without smoothing": lambda maze: scaled(drawing(maze, cell=10, wall=2), 1.7, NEAREST),
    "blurred": lambda maze: drawing(maze, wall=4).filter(ImageFilter.GaussianBlur(1.2)),
    "red on cream": lambda maze: drawing(maze, ink="#c22", paper="#fdf6e3"),
    "pale gray": lambda maze: drawing(maze, ink="#aaa"),
    "white on navy": lambda maze: drawing(maze, ink="white", paper="navy"),
    "white on black with no margin": lambda maze: drawing(maze, ink="white", paper="black", margin=0),
    "green floors": lambda maze: drawing(
        maze, floor=lambda far: (int(255 * far), int(128 + 127 * far), int(255 * far))
    ),
    "gray floors": lambda maze: drawing(maze, floor=lambda far: (110 + int(far * 4) * 40,) * 3),
    "black on nothing": lambda maze: drawing(maze, paper=(0, 0, 0, 0), mode="RGBA"),
    "white on nothing": lambda maze: drawing(maze, ink="white", paper=(0, 0, 0, 0), mode="RGBA"),
    "16 bits": lambda maze: Image.fromarray(np.asarray(drawing(maze).convert("L")).astype(np.uint16) * 257),
    "a red route": lambda maze: with_route(maze, "red"),
    "a black route": lambda maze: with_route(maze, "black"),
    "captions": captioned,
    "letters in cells": lettered,
    "blocks in a margin, scaled": lambda maze: scaled(drawing(maze, cell=16, wall=8), 1.31),
}


@pytest.mark.parametrize("maze", MAZES, ids=str)
@pytest.mark.parametrize("kind", DRAWINGS)
def test_a_drawing_is_read_as_cells_with_its_gaps_as_ends(kind, maze):
    loaded = load(encoded(DRAWINGS[kind](maze)), "maze.png")
    assert (walls_of(loaded), loaded.start, loaded.goals) == (walls_of(maze), maze.start, maze.goals)


@pytest.mark.parametrize("bolder", [4, 8])
def test_the_outer_wall_may_be_bolder_than_the_others(bolder):
    closed = one_maze({"width": 7, "height": 6})
    image, near = drawing(closed, margin=20), 20 - bolder
    ImageDraw.Draw(image).rectangle((near, near, image.width - 1 - near, image.height - 1 - near), None, 0, bolder + 1)
    assert walls_of(load(encoded(image))) == walls_of(closed)


def test_squared_paper_in_a_margin_is_not_taken_for_a_finer_grid():
    paper = ruled(blocks(20), 20).point(lambda level: 255 * (level > 200))
    with pytest.raises(InputError, match="no upright grid"):
        load(encoded(ImageOps.expand(ImageOps.expand(paper, (0, 0, 1, 1), "black"), 10, "white")))


def test_a_map_of_rooms_with_few_thin_walls_is_read_as_tiles():
    rows = ["############", "############", "#.....######", "#.....######", "#.....#....#", "######.....#"]
    rows += ["######.....#", "############", "############"]
    maze = load(encoded(blocks(4, rows)), start=(1, 2), goal=(5, 4))
    assert [row.replace("S", ".").replace("G", ".") for row in tiles_of(maze)] == rows


def test_the_double_walls_of_a_weave_are_not_taken_for_a_finer_grid():
    woven = one_maze({"width": 5, "height": 6, "weave": 1}, seed=1)
    with pytest.raises(InputError, match="no upright grid"):
        load(render(woven, "png", cell_size=25))


def test_an_arrow_and_a_bold_title_are_no_walls():
    assert walls_of(load(encoded(with_arrow_and_title(MAZES[1])))) == walls_of(MAZES[1])


def test_a_drawing_with_every_wall_standing_is_no_squared_paper():
    sealed = MAZES[1].replace(open_sides=bytes(MAZES[1].grid.size))
    assert walls_of(load(encoded(drawing(sealed, margin=0)))) == walls_of(sealed)


@pytest.mark.parametrize("ink", ["black", "#1a3a8a"])
@pytest.mark.parametrize(
    ("format", "options"),
    [("JPEG", {"quality": 40}), ("WEBP", {"quality": 60}), ("GIF", {}), ("BMP", {}), ("TIFF", {}), ("PPM", {})],
)
def test_other_formats_are_known_by_their_content(format, options, ink):
    assert walls_of(load(encoded(drawing(MAZES[1], ink=ink), format, **options), "maze")) == walls_of(MAZES[1])


@pytest.mark.parametrize(
    "content",
    [
        *(encoded(blocks(size)) for size in (1, 2, 7, 2.5, 12.7)),
        encoded(scaled(blocks(10), 1.43)),
        encoded(blocks(9), "JPEG", quality=50),
        encoded(blocks(3).convert("1")),
        encoded(ruled(blocks(12), 12)),
        encoded(ImageOps.invert(blocks(4))),
        encoded(ImageOps.colorize(blocks(5).convert("L"), "#305020", "#e8d8a0")),
        encoded(ImageOps.expand(blocks(6), 9, "white")),
    ],
    ids=[
        "1",
        "2",
        "7",
        "2.5",
        "12.7",
        "smoothed",
        "jpeg",
        "1 bit",
        "ruled",
        "inverted",
        "colored",
        "no cells in a margin",
    ],
)
def test_blocks_keep_their_coordinates(content):
    assert tiles_of(load(content, "maze.png")) == SOLVABLE_TILES


def test_a_margin_makes_blocks_a_drawing_and_unit_overrides_that():
    bare, framed = (encoded(drawing(MAZES[0], cell=8, wall=4, margin=margin)) for margin in (0, 5))
    assert [str(load(content).grid) for content in (bare, framed)] == ["11x9 tiles", "5x4 square"]
    assert walls_of(load(bare, unit="cell")) == walls_of(MAZES[0])
    assert load(framed, unit="tile") == load(bare)
    assert walls_of(load(encoded(drawing(MAZES[0])), unit="tile")) == walls_of(load(bare))


def test_wide_corridors_make_a_drawing_whose_tiles_can_be_asked_for():
    content = encoded(drawing(MAZES[0], cell=9, wall=3, margin=0))
    assert walls_of(load(content)) == walls_of(MAZES[0])
    assert str(load(content, unit="tile").grid) == "16x13 tiles"


def test_a_map_with_thick_walls_on_no_grid_needs_unit_tile():
    rows = ["###.#######", "###.#######", "###......##", "#####.##.##", "#####.#####", "#####.#####"]
    with pytest.raises(InputError, match="set unit to tile"):
        load(encoded(blocks(1, rows)))
    assert [
        row.replace("S", ".").replace("G", ".") for row in tiles_of(load(encoded(blocks(1, rows)), unit="tile"))
    ] == rows


def test_wall_says_which_pixels_are_walls():
    rows = [".#..", ".#.#", "...#"]
    content = encoded(blocks(4, rows))
    assert set(load(content, wall="light").grid.blocked) == {0, 2, 3, 4, 6, 8, 9, 10}
    assert set(load(content, wall="dark").grid.blocked) == {1, 5, 7, 11}


def test_a_green_and_a_red_tile_are_the_ends():
    image = blocks()
    image.putpixel((8, 3), (0, 255, 0))
    image.putpixel((1, 5), (255, 0, 0))
    maze = load(encoded(scaled(image, 5, NEAREST)))
    assert (maze.start, maze.goals) == (38, (51,))


def photo(image):
    noise = np.random.default_rng(1).normal(0, 12, (image.height, image.width))
    light = np.linspace(0.55, 1, image.width)
    return Image.fromarray((np.asarray(image.convert("L")) * light + noise).clip(0, 255).astype(np.uint8))


NO_MAZES = {
    "photo": lambda: photo(drawing(MAZES[1]).rotate(4, BILINEAR, expand=True, fillcolor="white")),
    "slanted scan": lambda: drawing(MAZES[1]).rotate(2, expand=True, fillcolor="white").convert("1"),
    "noise": lambda: Image.fromarray(np.random.default_rng(1).integers(0, 256, (120, 160, 3), np.uint8)),
    "clouds": lambda: scaled(Image.fromarray(np.random.default_rng(2).integers(0, 256, (9, 12), np.uint8)), 30),
    "gradient": lambda: Image.linear_gradient("L"),
    "glow": lambda: Image.radial_gradient("L"),
    "fractal": lambda: Image.effect_mandelbrot((300, 300), (-2, -1.5, 1, 1.5), 50),
}


@pytest.mark.parametrize("unit", [None, "cell", "tile"])
@pytest.mark.parametrize("kind", NO_MAZES)
def test_photos_and_scans_are_no_clean_grids(kind, unit):
    with pytest.raises(InputError, match="no upright grid"):
        load(encoded(NO_MAZES[kind]()), unit=unit)


@pytest.mark.parametrize("grid", [{"kind": "polar", "rings": 6}, {"kind": "hex"}, {"kind": "triangle"}, {"weave": 1}])
def test_mazes_of_other_shapes_are_no_clean_grids(grid):
    with pytest.raises(InputError, match="no upright grid"):
        load(render(one_maze(grid), "png"))


def test_a_blank_picture_and_a_cut_off_one_are_named():
    with pytest.raises(InputError, match="blank"):
        load(encoded(Image.new("RGB", (30, 30), "white")))
    with pytest.raises(InputError, match="cut off"):
        load(encoded(drawing(MAZES[1]))[:900])


@pytest.mark.parametrize("side", [16_000, 1_000_000])
def test_a_huge_picture_is_refused_by_its_header(side):
    content = encoded(blocks())
    header = b"IHDR" + struct.pack(">II", side, side) + content[24:29]
    with pytest.raises(InputError, match="the limit is"):
        load(content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:])


@pytest.mark.parametrize("side", range(4))
@pytest.mark.parametrize("inverted", [False, True])
def test_a_sliver_that_smoothing_leaves_on_a_closed_border_does_not_turn_the_tones(side, inverted):
    closed = one_maze({"width": 9, "height": 9}, "generate")
    image = drawing(closed, cell=33, wall=5, margin=4)
    ImageDraw.Draw(image).line((4, 3, 30, 3), "black")
    image, upright = image.rotate(90 * side), drawing(closed, cell=33, wall=5).rotate(90 * side)
    assert walls_of(load(encoded(ImageOps.invert(image) if inverted else image))) == walls_of(load(encoded(upright)))
