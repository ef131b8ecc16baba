"""A project with plugins, to run on workers of every kind."""

import time
from pathlib import Path

import mazepipe

PLUGIN = """
import mazepipe

class Comb(mazepipe.Generator):
    name = "comb"

    def carve(self, grid, rng):
        for cell in grid.cells[1:]:
            yield cell, rng.choice([other for other in grid.neighbors(cell) if other < cell])

@mazepipe.hookimpl
def mazepipe_register(registry):
    registry.add(Comb)
"""
# Only 192 mazes of 3x3 exist, so many attempts are repeats, and `require` turns down many more.
CONFIG = """
seed: 0
count: 100
grid: {width: 3, height: 3}
pipeline:
  - generate: wilson
  - entrances: random
  - solve
  - require: {solution_steps: {min: 4}}
  - render: "{set}/{index}.svg"
sets:
  - tiny
  - {name: plugged, count: 20, grid: {width: 6, height: 6}, pipeline: [generate: comb, render: "{set}/{index}.json"]}
collect: [jsonl, stats, npz]
"""
ENDLESS = "seed: 1\ncount: 5000000\npipeline: [generate, entrances, solve]\ncollect: [jsonl]"


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def write_project():
    """Write a config and a plugin file here, and return what one process makes of them."""
    Path("comb.py").write_text(PLUGIN)
    Path("c.yaml").write_text(CONFIG)
    pipeline().run("one")
    return contents("one")


def pipeline():
    return mazepipe.Pipeline("c.yaml", registry=mazepipe.load_plugins(["comb.py"]))


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result
