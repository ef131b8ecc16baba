from collections import Counter

import pytest
from mazepipe_rooms import Rooms

import mazepipe
from mazepipe.testing import check_stage


class Rock(mazepipe.Generator):
    """No passages, so that only the rooms have any."""

    name = "rock"
    perfect = False

    def supports(self, grid):
        return True

    def carve(self, grid, rng):
        return []


def rooms_in_rock(grid, rooms):
    config = {"seed": 1, "max_attempts": 20, "grid": grid, "pipeline": [{"generate": Rock()}, rooms]}
    return next(mazepipe.Pipeline(config).mazes())


@pytest.mark.parametrize("count", [1, 3])
def test_it_keeps_the_contract(count):
    check_stage(Rooms(count=count))


@pytest.mark.parametrize("mask", [None, "ring"])
def test_it_clears_five_rooms_each_with_four_corners_four_edges_and_a_middle(mask):
    maze = rooms_in_rock({"width": 24, "height": 24, "mask": mask}, Rooms(count=5, smallest=3, largest=3))
    assert Counter(len(maze.exits(cell)) for cell in maze.grid.cells if maze.exits(cell)) == {2: 20, 3: 20, 4: 5}


def test_other_grids_are_refused_before_anything_runs():
    with pytest.raises(mazepipe.InputError, match="need a square grid"):
        mazepipe.Pipeline({"grid": "hex", "pipeline": ["generate", Rooms()]})


def test_too_many_rooms_end_the_run_with_the_reason():
    with pytest.raises(mazepipe.UnmetError, match="no space for 9 rooms"):
        rooms_in_rock({"width": 4, "height": 4}, Rooms(count=9))
