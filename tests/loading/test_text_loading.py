"""Text and matrices as people type and save them."""

import pytest
from loading_support import SAMPLES, load, tiles_of, walls_of

from mazepipe import InputError

TEXTS = {path.name: path.read_text("utf-8") for path in sorted(SAMPLES.iterdir())}
BLOCKS, LINES, MATRIX, MAP = (TEXTS[name] for name in ("blocks.txt", "lines.txt", "matrix.csv", "rooms.map"))
PASSAGES = [(0, 1), (1, 5), (2, 3), (2, 6), (3, 7), (4, 5), (5, 6)]
BLOCK_TILES = ["#S#######", "#...#...#", "###.#.#.#", "#.....#.#", "#######G#"]
MATRIX_TILES = ["S.#..", "#.#.#", ".....", ".###G"]


def each_line(text, change):
    return "".join(change(line) + "\n" for line in text.splitlines())


SAVINGS = {
    "byte-order mark": lambda text: "\ufeff" + text,
    "UTF-16": lambda text: text.encode("utf-16"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "no last line break": lambda text: text.rstrip("\n"),
    "trailing blanks": lambda text: each_line(text, lambda line: line + "  \t"),
    "stripped blanks": lambda text: each_line(text, str.rstrip),
    "indented": lambda text: each_line(text, lambda line: "    " + line),
    "indented by a tab": lambda text: each_line(text, lambda line: "\t" + line),
    "empty lines around": lambda text: f"\n \n{text}\n\n",
    "an empty line inside": lambda text: text.replace("\n", "\n\n", 2),
    "double-spaced": lambda text: text.replace("\n", "\n\n"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "title": lambda text: f"Maze #1, easy - 10x10\n\n{text}",
    "underlined title": lambda text: f"Level one\n---------\n{text}",
    "banner": lambda text: f"===== Level one =====\n{text}",
    "comments": lambda text: f"# made for S and E\n# 9 x 5\n{text}",
    "title in Latin-1": lambda text: "Labyrinthe d'été\n".encode("latin-1") + text.encode(),
    "size line": lambda text: f"9 5\n{text}",
}


def test_the_samples_hold_what_they_show():
    assert tiles_of(load(BLOCKS)) == BLOCK_TILES
    assert tiles_of(load(MATRIX)) == MATRIX_TILES
    assert tiles_of(load(MAP)) == ["#S####", "#..#.#", "#....#", "####G#"]
    for name, start in (("lines.txt", 0), ("boxes.txt", 0), ("underscores.txt", 4)):
        maze = load(TEXTS[name])
        assert (walls_of(maze), maze.start, maze.goals) == (("square", 4, 2, [], PASSAGES), start, (7,))


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("name", TEXTS)
def test_how_a_file_was_saved_changes_nothing(name, saving):
    assert load(SAVINGS[saving](TEXTS[name]), name) == load(TEXTS[name], name)


@pytest.mark.parametrize("name", ["blocks.txt", "lines.txt", "boxes.txt", "matrix.csv"])
def test_a_code_fence_and_a_closing_remark_change_nothing(name):
    assert load(f"```\n{TEXTS[name]}```\nSolved in 12 steps\n", "maze.md") == load(TEXTS[name])


@pytest.mark.parametrize(
    "text",
    [
        *(BLOCKS.replace("#", wall) for wall in "X*█%@+"),
        *(BLOCKS.replace(" ", floor) for floor in "._"),
        BLOCKS.lower(),
        BLOCKS.replace("S", "A").replace("E", "B"),
        BLOCKS.replace("S", " ").replace("E", " "),
        BLOCKS.replace("#   #   #", "#.. #***#"),
        each_line(BLOCKS, " ".join),
        each_line(BLOCKS.replace(" ", "."), " ".join),
        each_line(BLOCKS, lambda line: "".join("██" if char == "#" else char + " " for char in line)),
        each_line(BLOCKS, ",".join),
        "### Level one ###\n" + BLOCKS,
    ],
)
def test_ways_to_write_tiles(text):
    assert tiles_of(load(text)) == BLOCK_TILES


@pytest.mark.parametrize(
    "text",
    [
        "+-+-+-+-+\n|   |   |\n+-+ + + +\n|     | |\n+-+-+-+-+",
        "+--+--+--+--+\n|     |     |\n+--+  +  +  +\n|        |  |\n+--+--+--+--+",
        "+--+--+--+--+\n|     |     |\n+--         |\n|        |  |\n+--+--+--+--+",
        "+-----------+\n|     |     |\n|---  |  |  |\n|        |  |\n+-----------+",
        "-------------\n|     |     |\n----         \n|        |  |\n-------------",
        " -- -- -- -- \n|     |     |\n --          \n|        |  |\n -- -- -- -- ",
        "o---o---o---o---o\n|       |       |\no---o   o   o   o\n|           |   |\no---o---o---o---o",
        ".--.--.--.--.\nI     I     I\n:--:  :  :  .\nI        I  I\n:--:--:--:--.",
        "+ - + - + - + - +\n|       |       |\n+ - +   +   +   +\n|           |   |\n+ - + - + - + - +",
        "+===+===+===+===+\n| 0   1 | a   b |\n+===+   +   +   +\n| 3   2   e | c |\n+===+===+===+===+",
        "+---+---+---+---+\n| . . . | . . . |\n+---+ . + . + . +\n|     . . . | . |\n+---+---+---+---+",
        "+---+---+---+---+\n|       .       |\n+ . +   +   +   +\n|           .   |\n+---+---+---+---+",
        "+----+----+----+----+\n|         |         |\n|         |         |\n+----+    +    +    +\n"
        "|              |    |\n|              |    |\n+----+----+----+----+",
        "╔═══╦═══╗\n║   ║   ║\n╠══ ╨ ╥ ║\n║     ║ ║\n╚═════╩═╝",
        "╭───┬───╮\n├─╴ ╵ ╷ │\n╰─────┴─╯",
        "┌─┬─┐\n├╴╵╷│\n└──┴┘",
        "_________\n|__ |   |\n|_____|_|",
        "._._._._.\n|_. | . |\n|_._._|_|",
        " ___________\n|__   |     |\n|________|__|",
    ],
)
def test_ways_to_write_lines(text):
    assert walls_of(load(text)) == ("square", 4, 2, [], PASSAGES)


def test_a_mark_in_a_gap_of_line_art_belongs_to_the_cell_inside():
    maze = load("+---+ E +\n|       |\n+   +---+\nS       |\n+---+---+\n")
    assert (maze.start, maze.goals, maze.openings) == (2, (1,), ((1, 0), (2, 3)))


def test_line_art_needs_no_border():
    assert list(load("+   +   +\n    |\n+   +---+\n\n+   +   +\n").passages()) == [(0, 2), (2, 3)]


@pytest.mark.parametrize(
    "text",
    [
        *(MATRIX.replace(",", separator) for separator in (";", "\t", " ", "   ", ", ", " ; ", "|", "")),
        each_line(MATRIX, lambda line: line + ",,"),
        each_line(MATRIX, lambda line: "," + line) + ",,,,,\n",
        each_line(MATRIX, lambda line: '"' + line.replace(",", '","') + '"'),
        MATRIX.replace("0", "0.0").replace("1", "1.0"),
        MATRIX.replace(",", ";").replace("0", "0,0").replace("1", "1,0"),
        MATRIX.replace(",", " ").replace("0", "0.000e+00").replace("1", "1.000e+00"),
        MATRIX.replace("0", "FALSE").replace("1", "TRUE"),
        MATRIX.replace("0", ""),
        "sep=,\n" + MATRIX,
        "My maze,,,,\n,,,,\n" + MATRIX,
        "A,B,C,D,E\n" + MATRIX,
        "0,1,2,3,4\n" + MATRIX,
        "4,5\n" + MATRIX,
        ",0,1,2,3,4\n" + "".join(f"{y},{line}\n" for y, line in enumerate(MATRIX.splitlines())),
        '"","V1","V2","V3","V4","V5"\n' + "".join(f'"{y}",{line}\n' for y, line in enumerate(MATRIX.splitlines(), 1)),
        "maze = [\n" + each_line(MATRIX, lambda line: f"    [{line}],") + "]\n",
        "int maze[4][5] = {\n" + each_line(MATRIX, lambda line: f"  {{{line}}},") + "};\n",
        "M = [" + MATRIX.strip().replace(",", " ").replace("\n", ";\n     ") + "];\n",
        "[" + MATRIX.strip().replace(",", " ").replace("\n", "; ") + "]",
        "[[" + MATRIX.strip().replace("\n", "], [") + "]]",
    ],
)
def test_ways_to_write_a_matrix(text):
    assert tiles_of(load(text, "maze.csv")) == MATRIX_TILES


def test_wall_0_reverses_a_matrix():
    assert tiles_of(load(MATRIX.translate(str.maketrans("01", "10")), wall=0)) == MATRIX_TILES


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Title\n" + BLOCKS.replace("### #", "###?#"), "line 4, column 4: unknown character '?'"),
        (BLOCKS.replace("#S##", "#S#Z"), "line 1, column 4: unknown character 'Z'"),
        (BLOCKS.replace("###E", "7##E"), "line 5, column 5: unknown character '7'"),
        (BLOCKS.replace("#     #", "#  S  #"), "line 4, column 4: a second start, after the one at line 1, column 2"),
        (BLOCKS[:-6], "line 5, column 5: the maze is cut off"),
        ("#S#\n#.\n#.#\n#E#\n", "line 2, column 3: this row has 2 tiles"),
        (LINES.replace("|           |", "|     ?     |"), "line 4, column 7: unknown character '?'"),
        (LINES.replace("|           |", "|     S     |"), "line 4, column 7: a second start"),
        (LINES.replace("|           |", "|          | "), "line 4, column 12: this wall is out of line"),
        (LINES.replace("+---+   +", "+-  +   +"), "line 3, column 2: this wall is only partly drawn"),
        (LINES[:-8], "line 5, column 11: the maze is cut off"),
        (LINES[:-6], "line 5, column 13: the maze is cut off"),
        (LINES[:-18], "line 4, column 18: the maze is cut off"),
        (LINES[:-36], "line 3, column 18: the maze is cut off"),
        (TEXTS["boxes.txt"][:-32], "line 3, column 18: the maze is cut off"),
        (
            TEXTS["boxes.txt"].encode().replace("╷".encode(), b"\xb3"),
            "line 3, column 13: a character that is not UTF-8",
        ),
        (" _ _ _ _\n| |_    |\n", "line 2, column 10: the maze is cut off"),
        (MATRIX.replace("1,0,1,0,1", "1,0, 2,0,1"), "line 2, column 6: unknown character '2'"),
        (MATRIX.replace("S,0,1", "S,0,NaN"), "line 1, column 5: unknown value 'NaN'"),
        (MATRIX.replace("1,0,1,0,1", "1,0,,0,1"), "line 2, column 5: a value is missing"),
        (MATRIX.replace("1,0,1,0,1", "1,0,1,0,1,1"), "line 2, column 11: this row has 6 values"),
        (MATRIX.replace("1,F", "1?F"), "line 4, column 7: unknown value '1?F'"),
        (TEXTS["underscores.txt"][:-4], "line 3, column 7: the maze is cut off"),
        (MATRIX[:-5], "line 4, column 6: the maze is cut off"),
        (MATRIX.replace("0,0,0,0,0", "0,0,S,0,0"), "line 3, column 5: a second start"),
        (MAP.replace("T", "?"), "line 6, column 4: unknown character '?'"),
        (MAP[:-7], "line 7, column 7: the map is cut off; it has 3 rows"),
        (MAP[:-3], "line 8, column 5: the map is cut off"),
        (MAP + "@@@@@@\n", "line 9, column 1: the map goes on"),
        (MAP.replace("height 4", "height -4"), "line 2, column 8: the height must be a whole number"),
        (MAP.replace(" 4", " 1000000").replace(" 6", " 1000000"), "the limit is 100,000,000"),
        ("#" * 20_000 + "\n" + "#\n" * 20_000, "the limit is"),
        ("###\n###\n", "all wall"),
        ("Dear reader,\nthere is no maze here.\n", "holds no maze in any known format"),
        ("", "the file is empty"),
    ],
    ids=lambda value: value[:40],
)
def test_a_fault_is_named_with_its_place(text, message):
    with pytest.raises(InputError) as caught:
        load(text)
    assert message in str(caught.value)


def test_g_and_s_are_ground_in_a_movingai_map():
    assert tiles_of(load("type octile\nwidth 5\nheight 2\nmap\nSG.OW\n.T..@\n", start=0, goal=2)) == ["S.G##", ".#..#"]


def mouse_bytes(side=16):
    """An empty field, but for the wall to the east of the bottom left cell."""
    cells = [
        (y == side - 1) | (x == side - 1) << 1 | (y == 0) << 2 | (x == 0) << 3 for x in range(side) for y in range(side)
    ]
    cells[0] |= 2
    cells[side] |= 8
    return bytes(cells)


@pytest.mark.parametrize("side", [16, 32])
def test_micromouse_bytes_run_upward_from_the_bottom_left(side):
    maze = load(mouse_bytes(side), "maze.bin")
    corner = side * (side - 1)
    assert maze.exits(corner) == [corner - side]
    assert len(list(maze.passages())) == 2 * side * (side - 1) - 1
    assert load(bytes(cell | 16 for cell in mouse_bytes(side)), "visited.maz") == maze


def test_other_bytes_are_no_micromouse_maze():
    with pytest.raises(InputError, match="cut off; it has 200 bytes"):
        load(mouse_bytes()[:200], "maze.maz")
    with pytest.raises(InputError, match="disagree"):
        load(bytes(range(256)), "maze.maz")
