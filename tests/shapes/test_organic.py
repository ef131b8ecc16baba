"""The organic grid, measured from its document with shapely and networkx alone."""

import io
import json
import math
import pickle
import statistics
from itertools import pairwise

import networkx as nx
import pytest
import shapely
from PIL import Image, ImageDraw
from shapely import Polygon
from support import REGISTRY, document, graph_of, mazes, one_maze, render

import mazepipe
from mazepipe import InputError, Mask, Silhouette, testing

SILHOUETTES = [name for name, mask in REGISTRY.all(Mask).items() if issubclass(mask, Silhouette)]


def organic(cells, mask=None, **options):
    return {"kind": "organic", "cells": cells, "mask": mask, **options}


def polygons(written):
    return [Polygon(corners) for corners in written["geometry"]["corners"]]


def assert_walkable(written, cells):
    """The cells tile one piece, and a disc a third of a typical cell wide can roll along every passage."""
    shapes, centers = polygons(written), written["geometry"]["centers"]
    whole = shapely.union_all(shapes)
    assert 0.85 * cells <= len(shapes) <= 1.15 * cells
    assert all(shape.is_valid for shape in shapes)
    assert isinstance(whole, Polygon)
    assert whole.area == pytest.approx(sum(shape.area for shape in shapes))
    assert nx.is_connected(graph_of(written))
    radius = math.sqrt(statistics.median(shape.area for shape in shapes)) / 6
    for cell, other in written["passages"]:
        room = shapes[cell].union(shapes[other]).buffer(-radius)
        ends = shapely.multipoints([centers[cell], centers[other]])
        assert any(part.contains(ends) for part in shapely.get_parts(room)), (cell, other)


def test_there_are_enough_silhouettes():
    assert len(SILHOUETTES) >= 20


@pytest.mark.parametrize(
    ("cells", "mask"),
    [(30, None), (30, "star"), (200, "ring"), (400, "moon"), (150, {"text": "Bjørn"})]
    + [(60, name) for name in SILHOUETTES[::5]],
    ids=str,
)
def test_every_passage_that_could_open_is_wide_enough(cells, mask):
    assert_walkable(document(one_maze(organic(cells, mask), {"generate": "room"})), cells)


@pytest.mark.parametrize("cells", [30, 150])
def test_the_outer_wall_is_the_outline_of_the_mask(cells):
    whole = shapely.union_all(polygons(document(one_maze(organic(cells, "ring")))))
    radius, center = math.sqrt(cells / (math.pi * (1 - 0.4**2))), whole.centroid.coords[0]
    for ring, share in ((whole.exterior, 1), (*whole.interiors, 0.4)):
        points = shapely.segmentize(ring, 0.05).coords
        assert [math.dist(point, center) / radius for point in points] == pytest.approx(
            [share] * len(points), abs=0.005
        )


def test_without_a_mask_it_fills_a_square():
    assert shapely.union_all(polygons(document(one_maze(organic(64))))).equals(shapely.box(0, 0, 8, 8))


def test_the_border_opens_twice_and_never_into_a_hole():
    for maze in mazes(organic(60, "ring"), "generate", {"entrances": "random"}, count=12):
        shapes = polygons(document(maze))
        whole, walls = shapely.union_all(shapes), shapely.MultiLineString([*map(list, mazepipe.wall_lines(maze))])
        gaps = shapely.line_merge(whole.exterior.difference(walls.buffer(0.01)))
        assert len(shapely.get_parts(gaps)) == 2
        assert walls.buffer(0.01).contains(whole.interiors[0])


def test_walls_are_drawn_wherever_two_cells_touch_and_no_passage_joins_them():
    maze = one_maze(organic(80, "heart"))
    shapes, passages = polygons(document(maze)), set(maze.passages())
    walls = shapely.MultiLineString([*map(list, mazepipe.wall_lines(maze))]).buffer(0.01)
    for cell, other in shapely.STRtree(shapes).query(shapes, "touches").T:
        if cell < other:
            assert walls.contains(shapes[cell].intersection(shapes[other])) != ((cell, other) in passages)


def test_a_neck_that_is_too_narrow_is_widened_and_an_island_is_bridged(tmp_path):
    pen = ImageDraw.Draw(image := Image.new("L", (700, 200), 255))
    for left in (0, 260, 510):
        pen.ellipse((left, 5, left + 185, 190), 0)
    pen.line((100, 100, 300, 100), 0, 3)
    image.save(tmp_path / "beads.png")
    assert_walkable(document(one_maze(organic(45, {"image": tmp_path / "beads.png"}), {"generate": "room"})), 45)


def test_a_pattern_gives_other_cells_and_a_seed_does_not():
    grid = one_maze(organic(30)).grid
    assert grid == one_maze(organic(30), seed=2).grid != one_maze(organic(30, pattern=1)).grid
    assert one_maze(organic(30, "heart")).grid != one_maze(organic(30, "circle")).grid


def test_its_document_loads_and_draws_without_the_picture(tmp_path):
    ImageDraw.Draw(image := Image.new("L", (90, 60), 255)).ellipse((5, 5, 85, 55), 0)
    image.save(tmp_path / "egg.png")
    maze = one_maze(organic(40, {"image": tmp_path / "egg.png"}))
    (tmp_path / "egg.png").unlink()
    mazepipe.save(maze, tmp_path / "egg.json", registry=REGISTRY)
    loaded = mazepipe.load(tmp_path / "egg.json", registry=REGISTRY)
    assert document(maze)["version"] == 2
    assert loaded == maze == pickle.loads(pickle.dumps(maze))
    assert render(loaded, "svg", solution=True) == render(maze, "svg", solution=True)


def test_a_stored_document_whose_cells_have_other_shapes_has_drifted():
    fresh = document(maze := one_maze(organic(30)))
    fresh["geometry"]["corners"][0][0][0] += 0.01
    renderer = REGISTRY.find(mazepipe.Renderer, "json")()
    stored, made = io.BytesIO(json.dumps(fresh).encode()), io.BytesIO(render(maze, "json"))
    assert renderer.compare(stored, made) == "it differs in cell shapes"


TWO_SQUARES = [[[0, 0], [1, 0], [1, 1], [0, 1]], [[1, 0], [2, 0], [2, 1], [1, 1]]]


def load_with(tmp_path, geometry, **changes):
    written = {"format": "mazepipe.maze", "version": 2, "grid": {"kind": "organic"}, "cells": 2, "passages": [[0, 1]]}
    (tmp_path / "m.json").write_text(json.dumps(written | {"geometry": geometry} | changes))
    return mazepipe.load(tmp_path / "m.json", registry=REGISTRY)


def test_corners_alone_are_enough_for_a_document_of_any_kind(tmp_path):
    maze = load_with(tmp_path, {"corners": TWO_SQUARES}, grid={"kind": "mine"}, openings=[{"cell": 0, "side": "west"}])
    assert (maze.grid.neighbors(0), maze.grid.center(1), maze.openings) == ([1], (1.5, 0.5), ((0, 3),))
    assert b"<svg" in render(maze, "svg")


@pytest.mark.parametrize(
    ("geometry", "words"),
    [
        (None, "lacks the `geometry`"),
        ({"corners": TWO_SQUARES[:1]}, "says 2 cells"),
        ({"corners": [TWO_SQUARES[0]] * 2}, "overlap"),
        (
            {"corners": [TWO_SQUARES[0], TWO_SQUARES[1][::-1]]},
            "cell 1 needs three or more different corners, clockwise",
        ),
        ({"corners": [[], []]}, "cell 0 needs three"),
        ({"corners": [TWO_SQUARES[0], [[5, 0], [6, 0], [5, 1]]]}, "neighbor"),
        ({"corners": [TWO_SQUARES[0], [[1, 0], [1e300, 0], [1, 1]]]}, "from the origin"),
        ({"corners": TWO_SQUARES, "centers": [[0.5, 0.5]]}, "one item for each cell"),
        ({"corners": TWO_SQUARES, "centers": [[0.5, 0.5], [1, 0.5]]}, "center of cell 1"),
        ({"corners": TWO_SQUARES, "sides": [[[1, 2]], [[3, 4]]]}, "cell 1 needs 1 to 8 sides"),
        ({"corners": TWO_SQUARES, "sides": [[[0, 2], [1, 2]], [[3, 0]]]}, "cell 0 needs 1 to 8 sides"),
    ],
)
def test_faulty_geometry_is_refused(tmp_path, geometry, words):
    with pytest.raises(InputError, match=words):
        load_with(tmp_path, geometry)


def test_too_many_cells_are_refused_at_once():
    for mask in (None, "heart"):
        with pytest.raises(InputError, match="the limit is 200,000"):
            one_maze(organic(200_001, mask))


class Pie(mazepipe.FittedGrid):
    """Slices around the middle of the outline."""

    name = "pie"

    def cell_count(self):
        return 12

    def cut(self, outline):
        border = shapely.segmentize(shapely.LinearRing(outline[0]), 0.2).coords[:-1]
        middle, cuts = Polygon(border).centroid.coords[0], [len(border) * part // 12 for part in range(13)]
        for first, last in pairwise(cuts):
            corners = [middle, *(border * 2)[first : last + 1]]
            center = Polygon(corners).point_on_surface().coords[0]
            yield mazepipe.CellShape(corners, center, [(0, 1), (1, len(corners) - 1), (len(corners) - 1, 0)])


def test_a_strangers_fitted_grid_takes_masks_and_keeps_the_contract():
    registry = mazepipe.load_plugins(installed=False)
    registry.add(Pie)
    testing.check_grid(Pie, registry=registry)
    config = {"grid": {"kind": "pie", "mask": "circle"}, "pipeline": ["generate"]}
    whole = shapely.union_all(polygons(document(next(mazepipe.Pipeline(config, registry=registry).mazes()))))
    assert (whole.area, whole.length) == pytest.approx((12, 2 * math.sqrt(12 * math.pi)), rel=0.005)
