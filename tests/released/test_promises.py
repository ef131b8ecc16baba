"""The same config and seed give the same maze for ever, and what a release stored opens in every later one."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pinning
import pytest
from support import CONFIGS, REGISTRY, document

import mazepipe

HERE = Path(__file__).parent
PINNED = json.loads((HERE / "digests.json").read_text())


def test_every_pinned_maze_is_unchanged():
    assert pinning.digests() == PINNED


def test_interpreted_kernels_give_the_same_mazes(tmp_path):
    package = Path(mazepipe.__file__).parent
    shutil.copytree(package, tmp_path / "mazepipe", ignore=shutil.ignore_patterns("*.so", "*.pyd"))

    def python(*arguments):
        environment = os.environ | {"PYTHONPATH": str(tmp_path)}
        return subprocess.run([sys.executable, *arguments], env=environment, capture_output=True, check=True).stdout

    assert b"interpreted" in python("-m", "mazepipe", "--version")
    assert json.loads(python(HERE / "pinning.py")) == PINNED


@pytest.mark.parametrize("kind", [mazepipe.Generator, mazepipe.Solver, mazepipe.GridKind])
def test_every_built_in_that_shapes_a_maze_is_pinned(kind):
    assert set(REGISTRY.all(kind)) - {"tiles"} <= {word for name in PINNED for word in name.split()}


def test_a_version_1_config_still_makes_its_stored_files(cli):
    assert cli("run", HERE / "v1/config.yaml", "--out-dir", HERE / "v1/made", "--check")[:2] == (0, "")


def test_the_classic_config_still_makes_its_maze():
    assert next(mazepipe.Pipeline(CONFIGS / "classic.yaml").mazes()) == mazepipe.load(HERE / "v1/classic.json")


@pytest.mark.parametrize("path", sorted(HERE.glob("v1/**/*.json")), ids=lambda path: path.name)
def test_a_version_1_document_still_opens_whole(path):
    stored, opened = json.loads(path.read_text()), document(mazepipe.load(path))
    assert stored.pop("stats").items() <= opened.pop("stats").items()
    assert stored.items() <= opened.items()


def test_no_public_name_has_gone():
    assert set((HERE / "v1/names.txt").read_text().split()) <= set(mazepipe.__all__)
