import csv
import json
from pathlib import Path

import numpy as np
import pytest
from support import CONFIGS, mazes


def lines(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


def test_a_filter_that_rejects_most_mazes_still_gives_exactly_count(run_yaml):
    outcome = run_yaml("""
seed: 1
count: 12
grid: {width: 8, height: 8}
pipeline:
  - generate: wilson
  - entrances
  - solve
  - render: "{set}/{index:02d}.json"
  - require: {solution_steps: {min: 28, max: 30}, loops: 0}
sets: [a, {name: b, count: 3}]
""")
    files = sorted(Path("out").rglob("*.*"))
    assert outcome.status == 0
    assert files == [
        Path(f"out/{name}/{index:02d}.json") for name, count in (("a", 12), ("b", 3)) for index in range(1, count + 1)
    ]
    assert {len(json.loads(file.read_text())["solution"]) - 1 for file in files} <= {28, 30}


def test_five_unique_2x2_mazes_cannot_be_found(run_yaml):
    config = "seed: 1\ncount: 5\ngrid: {width: 2, height: 2}\npipeline: [generate, entrances: random]\ncollect: [jsonl]"
    outcome = run_yaml(config)
    assert (outcome.status, list(Path("out").iterdir())) == (1, [])
    assert "found 4 of the 5" in outcome.err
    assert "unique: false" in outcome.err
    assert run_yaml(config, "--set", "unique=false").status == 0


def test_mazes_are_unique_across_sets_but_not_across_grids(run_yaml):
    config = "seed: 1\ncount: 2\ngrid: {width: 2, height: 2}\npipeline: [generate]\ncollect: [jsonl]\nsets: "
    assert run_yaml(config + "[a, b]").status == 0
    assert len({str(maze["passages"]) for maze in lines("out/mazes.jsonl")}) == 4
    one_each = "[{name: a, grid: {width: 1, height: 2}}, {name: b, grid: {kind: hex, width: 1, height: 2}}]"
    assert run_yaml(config + one_each, "--set", "count=1").status == 0


def test_an_impossible_requirement_ends_the_same_way_every_time(run_yaml):
    config = """
seed: 1
count: 4
max_attempts: 300
grid: {width: 3, height: 3}
pipeline: [generate, entrances, solve, require: {solution_steps: {min: 9}}, render: "{index}.svg"]
"""
    outcome = run_yaml(config)
    assert (outcome.status, Path("out").exists()) == (1, False)
    assert "found 0 of the 4" in outcome.err
    assert "300 times, solution_steps was not at least 9; the nearest were 8, 6, 4" in outcome.err
    assert run_yaml(config, "--jobs", 2) == outcome


@pytest.mark.parametrize(
    "rest",
    [
        "count: 2\npipeline: [generate, render: a.svg]",
        "sets: [a, b]\npipeline: [generate, render: '{index}.svg']",
        "sets: [{name: a, count: 11}, a1]\npipeline: [generate, render: '{set}{index}.svg']",
        "pipeline: [generate, render: m1.json]\ncollect: [jsonl: M1.json]",
    ],
)
def test_two_outputs_on_one_path_are_refused_before_anything_runs(run_yaml, rest):
    outcome = run_yaml(rest)
    assert (outcome.status, Path("out").exists()) == (2, False)
    assert "two outputs" in outcome.err


GRID = {"width": 6, "height": 6}
STAGES = ["generate", {"braid": 0.5}, {"entrances": "random"}, {"solve": "tremaux"}]


def test_renderers_and_a_higher_count_leave_the_mazes_as_they_were():
    with_renderers = [STAGES[0], {"render": "{index}.svg"}, *STAGES[1:], {"require": {"loops": {"min": 0}}}]
    assert mazes(GRID, *with_renderers, count=9)[:4] == mazes(GRID, *STAGES, count=4)


def test_a_set_keeps_its_mazes_when_others_come_and_go():
    assert mazes(GRID, *STAGES, count=3, sets=["a", "b"])[3:] == mazes(GRID, *STAGES, count=3, sets=["B"])


def test_each_stage_draws_from_its_own_stream():
    plain, braided = (mazes(GRID, *stages, count=5) for stages in ([STAGES[0], STAGES[2]], STAGES[:3]))
    assert [maze.start for maze in plain] == [maze.start for maze in braided]
    once, twice = (mazes(GRID, "generate", *[STAGES[2]] * uses, count=5) for uses in (1, 2))
    assert [maze.start for maze in once] != [maze.start for maze in twice]


def test_a_set_grows_by_a_step_for_each_index():
    grown = mazes(GRID, "generate", count=11, grow={"width": 1, "height": 0.1})
    assert [(maze.grid.width, maze.grid.height) for maze in grown] == [(6 + step, 6 + step // 10) for step in range(11)]
    assert mazes(GRID, "generate", count=4, grow={"width": 1, "height": 0.1}) == grown[:4]


@pytest.fixture
def fixtures(cli):
    arguments = "--out-dir", "out", "--set", "sets.small.grid.weave=1", "--set", "sets.round.grid.mask=cross"
    assert cli("run", CONFIGS / "fixtures.yaml", *arguments).status == 0
    return lines("out/mazes.jsonl")


def test_jsonl_holds_the_same_documents_as_the_single_files(fixtures):
    assert len(fixtures) == 23
    for maze in fixtures:
        assert json.loads(Path("out/{set}/{index:03d}.json".format(**maze["provenance"])).read_text()) == maze


def test_stats_has_a_row_for_each_maze(fixtures):
    with Path("out/stats.csv").open(newline="") as file:
        for row, maze in zip(csv.DictReader(file), fixtures, strict=True):
            assert (row["set"], int(row["index"])) == (maze["provenance"]["set"], maze["provenance"]["index"])
            assert {name: json.loads(row[name] or "null") for name in maze["stats"]} == maze["stats"]


@pytest.mark.parametrize("name", ["=1+1", "+x", "-x", "@x", " =x"])
def test_a_set_name_is_never_a_spreadsheet_formula(run_yaml, name):
    run_yaml(f"sets: ['{name}']\npipeline: [generate]\ncollect: [stats]")
    assert Path("out/stats.csv").read_text().splitlines()[1].startswith(f"'{name},")


def test_npz_loads_without_pickle_in_the_documented_layout(fixtures):
    with np.load("out/mazes.npz", allow_pickle=False) as archive:
        arrays = dict(archive)
    for number, maze in enumerate(fixtures):
        part = {
            name.removesuffix("_offsets"): arrays[name.removesuffix("_offsets")][slice(*offsets[number : number + 2])]
            for name, offsets in arrays.items()
            if name.endswith("_offsets")
        }
        assert (arrays["set"][number], arrays["index"][number]) == (
            maze["provenance"]["set"],
            maze["provenance"]["index"],
        )
        assert json.loads(arrays["grid"][number]) == maze["grid"]
        assert (arrays["cells"][number], arrays["start"][number]) == (maze["cells"], maze["start"])
        assert all(part[name].tolist() == (maze[name] or []) for name in ("passages", "blocked", "goals", "solution"))
        assert part["openings"][:, 0].tolist() == [opening["cell"] for opening in maze["openings"]]
        crossings = [[each["cell"], each["tunnel"] == "horizontal"] for each in maze.get("crossings", [])]
        assert part["crossings"].tolist() == crossings


def test_provenance_makes_a_maze_again_unless_an_attempt_was_turned_down():
    [maze] = mazes(GRID, *STAGES, seed=5, sets=["a"])
    seed, set_name, _, stages = maze.provenance
    pipeline = [{stage["stage"]: {key: stage[key] for key in stage.keys() - {"stage"}}} for stage in stages]
    assert mazes(GRID, *pipeline, seed=seed, sets=[set_name]) == [maze]
    longer = {"require": {"solution_steps": {"min": len(maze.solution)}}}
    [other] = mazes(GRID, *STAGES, longer, seed=5, sets=["a"])
    assert (other == maze, other.provenance == maze.provenance) == (False, True)
