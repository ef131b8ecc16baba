"""A grid that wraps around works, and a faulty one is blamed itself."""

import pytest
from plugin_sources import plugin_source, with_plugins
from support import REGISTRY

import mazepipe
from mazepipe import testing

TORUS = """
width: int = 4
height: int = 3
def cell_count(self): return self.width * self.height
def corners(self, cell):
    y, x = divmod(cell, self.width)
    return [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]
def neighbors(self, cell):
    if min(self.width, self.height) < 3: raise mazepipe.InputError("too small")
    y, x = divmod(cell, self.width)
    around = (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)
    return [y % self.height * self.width + x % self.width for x, y in around]
"""


@pytest.fixture
def with_torus(tmp_path):
    (tmp_path / "torus.py").write_text(plugin_source("GridKind", TORUS))
    return mazepipe.load_plugins([tmp_path / "torus.py"], installed=False)


def test_a_grid_with_no_border_has_seams_and_takes_every_placement(with_torus):
    grid = with_torus.grid("mine")
    assert (grid.bounds, grid.border, len(grid.seams)) == ((0, 0, 4, 3), (), 14)
    assert [grid.side_kind(0, side) for side in range(4)] == ["seam", "wall", "wall", "seam"]
    for name in with_torus.names(mazepipe.Placement):
        config = {"grid": "mine", "pipeline": ["generate", {"entrances": name}, "solve"]}
        [maze] = mazepipe.Pipeline(config, registry=with_torus).mazes()
        assert maze.stats.solution_steps > 0


def test_a_grid_with_no_border_spoils_no_other_check(with_torus):
    testing.check_stage(with_torus.find(mazepipe.Stage, "braid"), registry=with_torus)


def test_a_weave_has_tunnels_and_bridges():
    [maze] = mazepipe.Pipeline({"seed": 1, "grid": {"weave": 1}, "pipeline": ["generate"]}).mazes()
    grid = maze.grid
    tunnels = [(cell, other) for cell, other in maze.passages() if other - cell == 2]
    assert tunnels
    for west, _ in tunnels:
        assert [grid.side_kind(west, 1), grid.side_kind(west + 1, 3), grid.side_kind(west + 1, 0)] == [
            "tunnel",
            "bridge",
            "wall",
        ]


@pytest.mark.parametrize(
    ("change", "status", "fault"),
    [
        (
            ("    return [y %", "    around = sample(around, 4)\n    return [y %"),
            3,
            "another order at each call",
        ),
        ((", (x, y + 1)]", "]"), 3, "3 corners and 4 neighbors"),
        ((", (x, y + 1), (x - 1, y)", ", (x, y + 1)"), 3, "must have it back"),
        (("in around]", "in around] + [None] * 5"), 2, "9 sides; the limit is 8"),
    ],
)
def test_a_faulty_grid_is_named_before_anything_runs(run_yaml, change, status, fault):
    plugin = with_plugins(mine=plugin_source("GridKind", TORUS.replace(*change), "from random import sample"))
    outcome = run_yaml("grid: mine\npipeline: [generate, render: a.svg]", command=(*plugin, "run"))
    assert outcome.status == status
    assert "grid 'mine'" in outcome.err
    assert fault in outcome.err


@pytest.mark.parametrize("blocked", [b"", bytes(3), bytes(5), b"\1"])
def test_blocked_must_have_a_byte_for_each_cell(blocked):
    with pytest.raises(mazepipe.MazepipeError, match="bytes for 4 cells"):
        REGISTRY.grid("square", blocked, width=2, height=2)
