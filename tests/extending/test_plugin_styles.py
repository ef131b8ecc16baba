"""The ways in which authors really write a plugin all work."""

import json
from pathlib import Path

import networkx as nx
import pytest
from plugin_sources import COMB, plugin_source, with_plugins
from support import ROOT, graph_of, mazes

import mazepipe

pytestmark = pytest.mark.filterwarnings("error")

PAIR = "def carve(self, grid, rng): yield 0, 1"


@pytest.fixture
def made_with(run_yaml):
    """The document that a plugin's source and these stages make."""

    def make(source, stages, grid="{width: 4, height: 3}"):
        text = f"seed: 1\ngrid: {grid}\npipeline: [{stages}, {{render: m.json}}]"
        status, _, err = run_yaml(text, command=(*with_plugins(mine=source), "run"))
        assert status == 0, err
        return json.loads(Path("out/m.json").read_text())

    return make


def test_the_comb_is_the_one_in_the_reference():
    assert COMB in (ROOT / "docs/plugin-reference.md").read_text("utf-8")


def test_the_comb_works_as_written(made_with):
    assert nx.is_tree(graph_of(made_with(COMB, "{generate: comb}")))
    straight = made_with(COMB, "{generate: {algorithm: comb, straightness: 1}}")
    assert all(other - cell == 1 or cell % 4 == 0 for cell, other in straight["passages"])


@pytest.mark.parametrize(
    "claim",
    [
        "perfect = False",
        "perfect: bool = False",
        "perfect: typing.ClassVar[bool] = False",
        "@property\ndef perfect(self): return False",
        "@functools.cached_property\ndef perfect(self): return False",
    ],
)
def test_a_claim_can_be_made_in_any_form(made_with, claim):
    source = plugin_source("Generator", f"{claim}\n{PAIR}", "import functools, typing")
    assert made_with(source, "{generate: mine}")["passages"] == [[0, 1]]


def test_a_claim_that_is_an_option_follows_the_config(run_yaml):
    command = (*with_plugins(mine=plugin_source("Generator", f"perfect: bool = False\n{PAIR}")), "run")
    status, _, err = run_yaml("pipeline: [{generate: {algorithm: mine, perfect: true}}]", command=command)
    assert status == 3
    assert "claims to be perfect" in err


@pytest.mark.parametrize(
    "head", ["def supports(self, grid)", "@staticmethod\ndef supports(grid)", "@classmethod\ndef supports(cls, grid)"]
)
def test_supports_decides_the_grids(made_with, run_yaml, head):
    source = plugin_source("Generator", f"perfect = False\n{head}: return grid.kind == 'hex'\n{PAIR}")
    assert made_with(source, "{generate: mine}", "hex")["grid"]["kind"] == "hex"
    status, _, err = run_yaml("pipeline: [{generate: mine}]", command=("--plugin", "mine.py", "run"))
    assert status == 2
    assert "'mine' refuses it" in err


@pytest.mark.parametrize("grid", ["hex", "{mask: heart}", "{weave: 0.5}"])
def test_without_supports_only_a_plain_square_is_taken(run_yaml, grid):
    text = f"grid: {grid}\npipeline: [{{generate: comb}}]"
    status, _, err = run_yaml(text, command=(*with_plugins(comb=COMB), "run"))
    assert status == 2
    assert "wilson" in err


def test_postponed_annotations_dataclasses_and_nested_options_work_in_a_file(made_with):
    head = """
        from __future__ import annotations
        import dataclasses, enum, pydantic

        class Way(enum.Enum):
            EAST = "east"
            SOUTH = "south"

        class Door(pydantic.BaseModel):
            cell: int

        @dataclasses.dataclass
        class Pair:
            cell: int
            other: int
    """
    body = """
        perfect = False
        way: Way = Way.EAST
        door: Door | None = None
        def carve(self, grid: mazepipe.Grid, rng: mazepipe.Rng):
            yield dataclasses.astuple(Pair(self.door.cell, self.door.cell + (1 if self.way is Way.EAST else 4)))
    """
    stage = "{generate: {algorithm: mine, way: South, door: {cell: 2}}}"
    assert made_with(plugin_source("Generator", body, head), stage)["passages"] == [[2, 6]]


@pytest.mark.parametrize("dtype", ["int64", "int32", "uint16"])
def test_numpy_integers_are_cells(made_with, dtype):
    pairs = f"numpy.array([[1, 0], [1, 2]], '{dtype}')"
    generator = plugin_source("Generator", f"def carve(self, grid, rng): return {pairs}", "import numpy")
    assert made_with(generator, "{generate: mine}", "{width: 3, height: 1}")["passages"] == [[0, 1], [1, 2]]
    solver = plugin_source(
        "Solver", f"def solve(self, maze, rng): return numpy.arange(3, dtype='{dtype}')", "import numpy"
    )
    assert made_with(solver, "generate, entrances, {solve: mine}", "{width: 3, height: 1}")["solution"] == [0, 1, 2]


def test_an_input_path_is_relative_to_the_config(cli):
    body = """
        words: mazepipe.InputPath
        def run(self, maze, context):
            context.note(self.words.read_text())
            return maze
    """
    Path("sub").mkdir()
    Path("sub/words.txt").write_text("found it")
    Path("sub/c.yaml").write_text("pipeline: [generate, {mine: {words: words.txt}}]")
    assert "found it" in cli(*with_plugins(mine=plugin_source("Stage", body)), "run", "sub/c.yaml").err


def test_context_data_lasts_for_one_attempt():
    seen = []

    class Tally(mazepipe.Stage):
        name = "tally"

        def run(self, maze, context):
            context.data["tally"] = context.data.get("tally", 0) + 1
            seen.append(context.data["tally"])
            return maze

    mazes({}, "generate", Tally(), Tally(), count=2)
    assert seen == [1, 2, 1, 2]


def test_lines_follow_the_walls_and_the_route():
    [room] = mazes({"width": 3, "height": 1}, "generate", "entrances", "solve")
    assert sorted(map(sorted, mazepipe.wall_lines(room))) == [[(0, 0), (3, 0)], [(0, 1), (3, 1)]]
    [[(first_x, first_y), (last_x, last_y)]] = mazepipe.route_lines(room)
    assert first_x < 0 < 3 < last_x
    assert first_y == last_y == 0.5
    [disc] = mazes({"kind": "polar", "rings": 1}, {"generate": "room"})
    [rim] = mazepipe.wall_lines(disc)
    assert len(rim) > 24
    assert [abs(complex(*point)) for point in rim] == pytest.approx([2] * len(rim), abs=1e-3)
    assert mazepipe.route_lines(disc) == []


def test_every_public_name_exists():
    assert [name for name in mazepipe.__all__ if not hasattr(mazepipe, name)] == []
