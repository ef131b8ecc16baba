"""Walls, floors and corridors as geometry, held to sums that are worked out by hand or from the maze's graph."""

import math
from itertools import pairwise

import pytest
import shapely
from support import GRIDS, REGISTRY, one_maze

import mazepipe

FLAT = [grid for grid in GRIDS if "weave" not in grid] + [{"kind": "polar", "rings": 7, "mask": "ring"}]
TILES = b"#####\n#S#G#\n# # #\n#   #\n#####\n"


def area_of(polygons):
    area = shapely.MultiPolygon([(outline, holes) for outline, *holes in polygons])
    assert area.is_valid  # which also means that no two of them overlap
    return area


@pytest.mark.parametrize("width", [0.01, 0.2, 0.9])
def test_square_walls_have_the_area_of_their_posts_and_panels(width):
    walls = area_of(mazepipe.wall_polygons(one_maze({"width": 7, "height": 4}), width))
    posts, panels = 8 * 5, 7 * 5 + 8 * 4 - 27 - 2
    assert walls.area == pytest.approx(posts * width**2 + panels * width * (1 - width))
    assert walls.bounds == pytest.approx((-width / 2, -width / 2, 7 + width / 2, 4 + width / 2))


@pytest.mark.parametrize("grid", FLAT, ids=str)
def test_two_cells_share_free_floor_exactly_if_a_route_joins_them(grid):
    maze = one_maze(grid, "generate", "entrances", "disconnect")
    free = area_of(mazepipe.floor_polygons(maze)).difference(area_of(mazepipe.wall_polygons(maze, 0.3)))
    [around_start] = [part for part in free.geoms if shapely.contains_xy(part, *maze.grid.center(maze.start))]
    steps = maze.distances(maze.start)
    for cell in maze.grid.cells:
        assert shapely.contains_xy(around_start, *maze.grid.center(cell)) == (steps[cell] >= 0)


def test_outlines_run_clockwise_in_a_picture_and_holes_the_other_way():
    [[outline, hole]] = mazepipe.wall_polygons(one_maze({"width": 3, "height": 3}, "generate"), 0.2)
    twice_the_areas = [sum(a[0] * b[1] - b[0] * a[1] for a, b in pairwise(ring)) for ring in (outline, hole)]
    assert twice_the_areas[0] == pytest.approx(2 * 3.2**2)
    assert twice_the_areas[1] < 0
    assert (outline[0], hole[0]) == (outline[-1], hole[-1])


def test_the_floor_follows_a_mask_and_keeps_its_hole():
    maze = one_maze({"width": 15, "height": 15, "mask": "ring"})
    [[_, _]] = floor = mazepipe.floor_polygons(maze)
    assert area_of(floor).area == len(maze.grid.cells)


def test_a_round_floor_grows_by_its_margin():
    floor = area_of(mazepipe.floor_polygons(one_maze({"kind": "polar", "rings": 4}), 0.5))
    assert floor.area == pytest.approx(math.pi * 5.5**2, rel=0.002)


def test_the_walls_of_a_tile_map_are_its_blocked_tiles(tmp_path):
    (tmp_path / "map.txt").write_bytes(TILES)
    maze = mazepipe.load(tmp_path / "map.txt", unit="tile", registry=REGISTRY)
    corridor_length = 6
    assert area_of(mazepipe.wall_polygons(maze, 0.2)).area == pytest.approx(5.2**2 - 0.8 * (corridor_length + 0.8))
    assert area_of(mazepipe.floor_polygons(maze)).area == 25


@pytest.mark.parametrize("width", [0, -1, 1, 2.5, math.nan, math.inf, "2mm", None])
def test_a_width_that_no_cell_can_hold_is_refused(width):
    with pytest.raises(mazepipe.InputError, match=rf"width should be .*, not '?{width}"):
        mazepipe.wall_polygons(one_maze({"width": 2, "height": 2}), width)


@pytest.mark.parametrize(
    ("grid", "width", "place"),
    [
        ({"kind": "triangle", "width": 3, "height": 2}, 0.95, "cell 0"),
        ({"kind": "hex", "width": 2, "height": 1}, 0.7, "the passage from cell 0 to cell 1"),
    ],
)
def test_walls_that_would_close_the_way_name_the_place(grid, width, place):
    with pytest.raises(mazepipe.InputError, match=f"would close {place}$"):
        mazepipe.wall_polygons(one_maze(grid, "generate"), width)


def test_square_corridors_are_as_long_as_the_passages_and_half_a_cell_for_each_opening():
    maze = one_maze({"width": 7, "height": 4}, "generate", {"braid": 0.5}, "entrances")
    assert shapely.MultiLineString(mazepipe.corridor_lines(maze)).length == len([*maze.passages()]) + 1


@pytest.mark.parametrize("grid", FLAT, ids=str)
def test_corridors_are_one_tree_that_reaches_every_cell_and_touches_no_wall(grid):
    maze = one_maze(grid, "generate")
    lines = shapely.MultiLineString(mazepipe.corridor_lines(maze))
    groove = lines.buffer(0.02)
    assert (groove.geom_type, len(groove.interiors)) == ("Polygon", 0)
    assert groove.area == pytest.approx(0.04 * lines.length, rel=0.02)  # so no stretch is cut twice
    assert lines.distance(shapely.MultiLineString(mazepipe.wall_lines(maze))) > 0.25
    assert all(lines.distance(shapely.Point(maze.grid.center(cell))) < 0.5 for cell in maze.grid.cells)
