"""What a grid tells a plugin about its sides."""

import pytest
from support import GRIDS, one_maze


@pytest.mark.parametrize("config", GRIDS, ids=str)
def test_the_open_sides_of_a_cell_lead_to_its_exits(config):
    maze = one_maze(config, "generate")
    grid = maze.grid
    assert grid.most_sides == {"square": 4, "hex": 6, "triangle": 3, "polar": 6}[grid.kind]
    assert grid.is_flat == ("weave" not in config)
    for cell in grid.cells:
        beyond = [grid.beyond(cell, side) for side in range(8) if maze.open_sides[cell] >> side & 1]
        assert beyond == maze.exits(cell)


def test_nothing_lies_beyond_the_border_or_a_side_that_a_cell_lacks():
    grid = one_maze({"width": 3, "height": 2}).grid
    assert [grid.beyond(0, side) for side in range(-1, 10)] == [None, None, 1, 3, *[None] * 7]
