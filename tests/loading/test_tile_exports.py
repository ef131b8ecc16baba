"""The exports, as other programs read them."""

import io

import numpy as np
import pytest
import pytiled_parser
from loading_support import SAMPLES, load
from PIL import Image
from support import one_maze, render

import mazepipe

MAZE = mazepipe.solve(load((SAMPLES / "lines.txt").read_bytes()))
TILES = ["#########", "#...#...#", "###.#.#.#", "#.....#.#", "#########"]
WALLS = [[int(char == "#") for char in row] for row in TILES]


def test_csv_is_a_plain_matrix():
    assert np.loadtxt(io.BytesIO(render(MAZE, "csv")), int, delimiter=",").tolist() == WALLS
    assert (1 - np.loadtxt(io.BytesIO(render(MAZE, "csv", wall=0)), int, delimiter=",")).tolist() == WALLS
    assert render(MAZE, "csv", marks=True).splitlines()[1] == b"1,S,0,0,1,0,0,0,1"


def test_movingai_has_its_header():
    rows = [row.replace("#", "@") for row in TILES]
    assert render(MAZE, "movingai").decode().splitlines() == ["type octile", "height 5", "width 9", "map", *rows]


def test_a_tiled_library_reads_the_map_its_tileset_and_its_objects(tmp_path):
    mazepipe.save(MAZE, tmp_path / "level.tmj", cell_size=10, solution=True)
    level = pytiled_parser.parse_map(tmp_path / "level.tmj")
    tiles, objects = level.layers
    tileset = level.tilesets[1]
    collides = {1 + number: tile.properties["collides"] for number, tile in tileset.tiles.items()}
    assert [[collides[tile] for tile in row] for row in tiles.data] == WALLS
    assert (level.map_size, level.tile_size) == ((9, 5), (10, 10))
    with Image.open(tmp_path / tileset.image) as image:
        assert image.size == (tileset.image_width, tileset.image_height)
        assert sum(image.getpixel((5, 5))) > sum(image.getpixel((15, 5)))
    start, goal, route = objects.tiled_objects
    assert [(end.name, end.coordinates) for end in (start, goal)] == [("start", (10, 10)), ("goal", (70, 30))]
    points = [(route.coordinates.x + x, route.coordinates.y + y) for x, y in route.points]
    assert points == [(15, 15), (35, 15), (35, 35), (55, 35), (55, 15), (75, 15), (75, 35)]


@pytest.mark.parametrize("format", ["csv", "movingai", "tiled"])
@pytest.mark.parametrize("grid", [{"kind": "hex"}, {"weave": 1}])
def test_a_grid_that_tiles_cannot_show_is_refused(format, grid):
    with pytest.raises(mazepipe.InputError, match=format):
        render(one_maze(grid), format)


def test_check_passes_on_a_batch_and_notices_a_changed_tileset(run_yaml, tmp_path):
    renders = ", ".join(f'render: "{{index}}.{suffix}"' for suffix in ("csv", "map", "tmj"))
    config = f"{{seed: 1, count: 3, grid: {{width: 4, height: 3}}, pipeline: [generate, entrances, {renders}]}}"
    assert run_yaml(config).status == 0
    tileset = tmp_path / "out/maze-tiles-16.png"
    Image.open(io.BytesIO(tileset.read_bytes())).save(tileset, compress_level=0)
    assert run_yaml(config, "--check").status == 0
    Image.new("RGB", (32, 16)).save(tileset)
    assert run_yaml(config, "--check").status == 1


def matrix(maze, **options):
    return np.loadtxt(io.BytesIO(render(maze, "csv", **options)), int, delimiter=",")


def test_an_open_room_loses_its_pillars_only_when_asked():
    room = one_maze({"width": 3, "height": 2}, {"generate": "room"})
    assert matrix(room)[1:-1, 1:-1].sum() == 2
    assert matrix(room, pillars=False).tolist() == np.pad(np.zeros((3, 5), int), 1, constant_values=1).tolist()
    assert render(room, "movingai", pillars=False).splitlines()[6] == b"@.....@"
    assert b"2,1,1,1,1,1,2,\n" * 3 in render(room, "tiled", pillars=False).replace(b" ", b"")
    assert render(room, "ascii", style="blocks", pillars=False).splitlines()[2] == b"#     #"
    assert render(room, "ascii", pillars=False).splitlines()[2] == b"+        +"


@pytest.mark.parametrize("grid", [{"width": 9, "height": 7}, {"width": 1, "height": 4}, {"mask": "ring"}])
def test_only_posts_that_touch_no_wall_are_cleared(grid):
    maze = one_maze(grid, "generate", {"braid": 1}, "entrances")
    expected = matrix(maze)
    for y in range(2, len(expected) - 1, 2):
        for x in range(2, len(expected[0]) - 1, 2):
            expected[y, x] = expected[y - 1, x] | expected[y + 1, x] | expected[y, x - 1] | expected[y, x + 1]
    assert matrix(maze, pillars=False).tolist() == expected.tolist()


def test_walls_and_corridors_take_their_widths_in_tiles(tmp_path):
    maze = one_maze({"width": 2, "height": 1}, "generate", {"entrances": {"start": 0, "goal": 1}}, "solve")
    maze = maze.with_openings([])
    rows = render(maze, "csv", wall_tiles=2, path_tiles=3, marks=True).decode().replace(",", "").split()
    assert rows == [*["1" * 12] * 2, "110000000011", "110S0000G011", "110000000011", *["1" * 12] * 2]
    mazepipe.save(maze, tmp_path / "a.tmj", wall_tiles=2, path_tiles=3, cell_size=10, solution=True)
    start, goal, route = pytiled_parser.parse_map(tmp_path / "a.tmj").layers[1].tiled_objects
    assert [(end.coordinates, end.size) for end in (start, goal)] == [((20, 20), (30, 30)), ((70, 20), (30, 30))]
    assert [(route.coordinates.x + x, route.coordinates.y + y) for x, y in route.points] == [(35, 35), (85, 35)]


@pytest.mark.parametrize(("wall", "path"), [(1, 2), (2, 1), (1, 3), (3, 3), (2, 5), (4, 2)])
@pytest.mark.parametrize("grid", [{"width": 7, "height": 5}, {"width": 12, "height": 11, "mask": "heart"}])
def test_wide_tiles_load_back(grid, wall, path):
    maze = one_maze(grid, "generate", {"braid": 0.5}, "entrances")
    for format, options in [("csv", {"marks": True}), ("movingai", {"pillars": False})]:
        back = load(render(maze, format, wall_tiles=wall, path_tiles=path, **options), unit="cell")
        assert list(back.passages()) == list(maze.passages())
        assert format == "movingai" or (back.start, back.goals) == (maze.start, maze.goals)


def test_a_tiles_grid_is_scaled_as_a_whole():
    tiles = load(render(MAZE, "csv"))
    assert matrix(tiles, wall_tiles=2, path_tiles=2).tolist() == np.kron(WALLS, np.ones((2, 2))).tolist()
    with pytest.raises(mazepipe.InputError, match="unit: cell"):
        render(tiles, "csv", path_tiles=2)
    with pytest.raises(mazepipe.InputError, match="the limit is 500,000,000"):
        render(one_maze({}), "csv", wall_tiles=1000, path_tiles=1000)
