import io
import math
from itertools import pairwise

import ezdxf
import pytest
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


@pytest.mark.parametrize("solution", [False, True])
def test_it_keeps_the_contract(solution):
    check_renderer(Dxf(solution=solution))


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
