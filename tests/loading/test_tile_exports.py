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
