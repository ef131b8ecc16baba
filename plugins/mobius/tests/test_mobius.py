import math

import pytest
from mazepipe_mobius import Mobius

import mazepipe
from mazepipe.testing import check_grid

STRIP = Mobius(width=12, height=4)
GRID = mazepipe.Grid(STRIP)


def in_space(x, y):
    """Where a point of the flat strip lies on a real Möbius band."""
    angle, across = math.tau * x / GRID.width, y - GRID.height / 2
    radius = 10 + across * math.cos(angle / 2)
    return radius * math.cos(angle), radius * math.sin(angle), across * math.sin(angle / 2)


def test_it_keeps_the_contract():
    check_grid(Mobius)


def test_the_two_ends_of_each_seam_meet_on_a_real_band():
    middles = {}
    for cell, side in GRID.seams:
        (x, top), (_, bottom) = GRID.side_ends(cell, side)
        middles[cell] = in_space(x, (top + bottom) / 2)
    assert len(middles) == 2 * GRID.height
    for cell, side in GRID.seams:
        assert middles[cell] == pytest.approx(middles[STRIP.neighbors(cell)[side]], abs=1e-9)


def test_the_corners_that_meet_are_not_taken_for_the_start_and_the_goal():
    maze = mazepipe.make((12, 4), grid="mobius", algorithm="room", seed=1)
    assert maze.stats.solution_steps >= GRID.width // 2


def test_the_example_makes_a_sheet_a_picture_and_a_game(request, tmp_path):
    mazepipe.Pipeline(request.path.parents[1] / "example.yaml").run(tmp_path)
    for name, beginning in {"strip.pdf": b"%PDF", "answer.png": b"\x89PNG", "strip.html": b"<!"}.items():
        assert (tmp_path / name).read_bytes().startswith(beginning)
