"""The first release, whole: a program, plugins, configs and files, each as it was then."""

import hashlib
import json
import subprocess
import sys
from pathlib import Path

import pytest

import mazepipe

V1 = Path(__file__).parent / "v1"
PLUGINS = sorted(V1.glob("plugins/*.py"))
CONFIGS = sorted([*V1.glob("configs/*.yaml"), *V1.glob("plugins/*.yaml")])
STORED = json.loads((V1 / "results.txt").read_text())


def digest_of_mazes(config):
    registry = mazepipe.load_plugins(PLUGINS, installed=False)
    mazes = mazepipe.Pipeline(config, seed=1, registry=registry).mazes()
    content = [[list(maze.open_sides), maze.start, maze.goals, maze.solution, maze.provenance] for maze in mazes]
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:16]


def test_a_program_that_uses_every_documented_name_sees_the_same(tmp_path):
    done = subprocess.run([sys.executable, V1 / "program.py"], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert json.loads(done.stdout) == STORED["program"]


@pytest.mark.parametrize("config", CONFIGS, ids=lambda path: path.stem)
def test_a_config_makes_the_same_mazes(config):
    assert digest_of_mazes(config) == STORED["mazes"][config.stem]


@pytest.mark.parametrize("config", CONFIGS, ids=lambda path: path.stem)
def test_a_config_writes_the_same_files(config, cli):
    plugins = [argument for plugin in PLUGINS for argument in ("--plugin", plugin)]
    assert cli(*plugins, "run", config, "--out-dir", "out").status == 0
    assert set(STORED["files"][config.stem]) <= {path.name for path in Path("out").rglob("*")}


def test_stored_pictures_and_documents_of_every_grid_have_not_drifted(cli):
    assert cli("run", V1 / "pictures.yaml", "--out-dir", V1 / "pictures", "--check")[:2] == (0, "")


@pytest.mark.parametrize("line", STORED["commands"])
def test_a_command_prints_the_same(line, cli):
    arguments = [argument.replace("V1", str(V1)) for argument in line.split()]
    assert [*cli(*arguments)[:2]] == STORED["commands"][line]
