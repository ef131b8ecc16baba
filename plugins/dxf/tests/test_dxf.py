import io
import math
from itertools import pairwise

import ezdxf
import pytest
import shapely
from mazepipe_dxf import Dxf

import mazepipe
from mazepipe.testing import check_renderer


def read_back(maze, **options):
    """The segments of each layer, as ezdxf reads them."""
    drawing = ezdxf.read(io.StringIO(mazepipe.render(maze, Dxf(**options)).decode()))
    assert not drawing.audit().has_errors
    layers = {}
    for polyline in drawing.modelspace():
        points = [(point.x, point.y) for point in polyline.points()]
        layers.setdefault(polyline.dxf.layer, []).extend(pairwise(points + points[: polyline.is_closed]))
    return layers


def covers(segments, point):
    return any(
        math.dist(start, point) + math.dist(point, end) - math.dist(start, end) < 1e-6 for start, end in segments
    )


def cuts_of(maze, **options):
    drawing = ezdxf.read(io.StringIO(mazepipe.render(maze, Dxf(**options)).decode()))
    polylines = drawing.modelspace().query("*[layer=='CUT']")
    assert all(polyline.is_closed for polyline in polylines)
    return [shapely.Polygon([(point.x, point.y) for point in polyline.points()]) for polyline in polylines]


@pytest.mark.parametrize("options", [{}, {"solution": True, "corridors": True, "wall_mm": 1, "kerf_mm": 0.2}], ids=str)
def test_it_keeps_the_contract(options):
    check_renderer(Dxf(**options))


def test_a_wall_stands_between_two_neighbors_exactly_where_there_is_no_passage():
    maze = mazepipe.make((7, 4), seed=1)
    walls = read_back(maze, cell_mm=10, margin_mm=5)["WALLS"]
    for cell in maze.grid.cells:
        for other in maze.grid.neighbors(cell):
            between = 10 + 5 * (cell % 7 + other % 7), 40 - 5 * (cell // 7 + other // 7)
            assert covers(walls, between) == (other not in maze.exits(cell))


def test_the_outline_is_the_maze_and_its_margin():
    layers = read_back(mazepipe.make((7, 4), seed=1), cell_mm=10, margin_mm=5)
    assert layers.keys() == {"WALLS", "OUTLINE"}
    assert layers["OUTLINE"] == list(pairwise([(0, 0), (80, 0), (80, 50), (0, 50), (0, 0)]))


def test_a_round_maze_has_its_diameter():
    outline = read_back(mazepipe.make(4, grid="polar", seed=1), cell_mm=10, margin_mm=0)["OUTLINE"]
    assert outline[1][1] == pytest.approx((100, 100), abs=0.2)


def test_the_solution_runs_from_the_top_left_to_the_bottom_right():
    route = read_back(mazepipe.make((7, 4), seed=1), cell_mm=10, margin_mm=5, solution=True)["SOLUTION"]
    (first_x, first_y), (last_x, last_y) = route[0][0], route[-1][1]
    assert (first_x, first_y, last_y) == (5, 40, 10)
    assert last_x > 75


@pytest.mark.parametrize("kerf", [0, 0.2])
def test_what_the_beam_leaves_has_the_size_that_was_asked_for(kerf):
    maze, options = mazepipe.make((7, 4), seed=1), {"cell_mm": 10, "wall_mm": 2, "margin_mm": 5, "kerf_mm": kerf}
    pieces = [cut.buffer(-kerf / 2, join_style="mitre") for cut in cuts_of(maze, **options)]
    posts, panels = 8 * 5, 7 * 5 + 8 * 4 - 27 - 2
    assert len(pieces) == 2  # the solution parts the walls of a perfect maze in two
    assert sum(piece.area for piece in pieces) == pytest.approx(posts * 2 * 2 + panels * 2 * 8)
    assert read_back(maze, **options)["OUTLINE"][1][1] == pytest.approx((82 + kerf, 52 + kerf))


def test_the_kerf_moves_the_outline_of_an_engraving_too():
    outline = read_back(mazepipe.make((7, 4), seed=1), cell_mm=10, margin_mm=5, kerf_mm=0.2)["OUTLINE"]
    assert outline[1][1] == pytest.approx((80.2, 50.2))


@pytest.mark.parametrize("grid", ["square", "hex", "triangle", "polar"])
def test_cuts_never_cross_and_inner_ones_come_first(grid):
    config = {"seed": 1, "grid": grid, "pipeline": ["generate", {"braid": 1}]}
    *inner, outermost = cuts = cuts_of(next(mazepipe.Pipeline(config).mazes()), wall_mm=1.5, kerf_mm=0.2)
    assert shapely.MultiLineString([cut.exterior for cut in cuts]).is_simple
    assert len(inner) > 1
    assert all(outermost.contains(cut) for cut in inner)
    assert not any(cut.contains(later) for place, cut in enumerate(cuts) for later in cuts[place + 1 :])


def test_a_corridor_runs_between_two_neighbors_exactly_where_there_is_a_passage():
    maze = mazepipe.make((7, 4), seed=1)
    corridors = read_back(maze, cell_mm=10, margin_mm=5, corridors=True)["CORRIDORS"]
    for cell in maze.grid.cells:
        for other in maze.grid.neighbors(cell):
            between = 10 + 5 * (cell % 7 + other % 7), 40 - 5 * (cell // 7 + other // 7)
            assert covers(corridors, between) == (other in maze.exits(cell))


def test_a_wall_thicker_than_its_cell_is_refused_by_name():
    with pytest.raises(mazepipe.InputError, match=r"wall_mm \(9\) must be less than cell_mm \(8\)"):
        Dxf(wall_mm=9)


def test_walls_that_would_close_a_passage_name_it():
    with pytest.raises(mazepipe.InputError, match=r"would close the \w+ (of|from) cell \d"):
        mazepipe.render(mazepipe.make(3, grid="hex", seed=1), Dxf(cell_mm=10, wall_mm=7))
