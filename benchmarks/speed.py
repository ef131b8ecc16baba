"""mazepipe beside its peers, in one run."""

import json
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import mean

from measuring import MAZEPIPE, ROOT, Row, Usage, best_of, whole_process

import mazepipe

SOLVED = ["generate", "entrances", "solve"]
BARE_IMPORTS = "import pluggy, pydantic, yaml, svgwrite, PIL.Image\nclass Model(pydantic.BaseModel): size: int"


def peer_seconds(python: str, *arguments: str, runs: int = 3) -> float:
    command = [python, str(Path(__file__).with_name("peers.py")), *arguments]
    return min(float(subprocess.run(command, capture_output=True, check=True).stdout) for _ in range(runs))


def run_config(folder: Path, config: dict[str, object], *flags: str, runs: int = 3) -> Usage:
    (folder / "config.yaml").write_text(json.dumps({"seed": 1, **config}))
    return whole_process([*MAZEPIPE, "run", folder / "config.yaml", "--out-dir", folder / "out", *flags], runs)


def faster(work: str, ours: float, theirs: float, target: float, peer: str) -> Row:
    measured = f"{theirs / ours:.1f}x ({ours:.3f} s against {theirs:.3f} s)"
    return Row(work, f"{target:g}x as fast as {peer}", measured, theirs / ours >= target)


def algorithms(peers: str) -> Iterator[Row]:
    registry, labmaze = mazepipe.load_plugins(installed=False), peer_seconds(peers, "labmaze", "1000")
    maze = mazepipe.make(1000, seed=1, registry=registry)

    def carving(generator: mazepipe.Generator, seeds: int = 5) -> float:
        return mean(best_of(2, lambda: generator.carve(maze.grid, mazepipe.Rng(seed))) for seed in range(seeds))  # noqa: B023

    generators = {name: plugin() for name, plugin in registry.all(mazepipe.Generator).items()}
    backtracker = carving(generators.pop("backtracker"))
    yield faster("carve 1000x1000, backtracker", backtracker, labmaze, 12, "labmaze")
    yield Row("carve 1000x1000, aldous_broder", "none", f"{carving(generators.pop('aldous_broder'), 2):.3f} s", True)
    for name, generator in generators.items():
        seconds = carving(generator)
        measured = f"{seconds / backtracker:.1f}x ({seconds:.3f} s)"
        yield Row(f"carve 1000x1000, {name}", "within 6x of the backtracker", measured, seconds <= 6 * backtracker)
    for name, solver in registry.all(mazepipe.Solver).items():
        seconds = best_of(3, partial(solver().solve, maze, mazepipe.Rng(1)))
        if name in ("bfs", "dfs"):
            yield faster(f"solve 1000x1000, {name}", seconds, labmaze, 10, "labmaze's carving")
        else:
            yield Row(f"solve 1000x1000, {name}", "none", f"{seconds:.3f} s", True)


def whole_processes(peers: str, folder: Path) -> Iterator[Row]:
    picture = {"path": "maze.png", "style": "blocks", "cell_size": 1, "margin": 0, "solution": True}
    big = run_config(folder, {"grid": {"width": 3000, "height": 3000}, "pipeline": [*SOLVED, {"render": picture}]})
    work = "whole process: 3000x3000 to a solved PNG"
    yield faster(work, big.seconds, peer_seconds(peers, "labmaze", "3000", runs=2), 4, "labmaze's carving")
    yield Row("its memory", "400 MB or less", f"{big.megabytes:.0f} MB", big.megabytes <= 400)

    batch = {"count": 20_000, "grid": {"width": 20, "height": 20}, "pipeline": SOLVED, "collect": ["jsonl"]}
    one, two = (run_config(folder, batch, "--jobs", jobs, runs=5).seconds for jobs in "12")
    ours, theirs = 20_000 / one, 1 / peer_seconds(peers, "mazelib")
    measured = f"{ours / theirs:.0f}x ({ours:,.0f} a second against {theirs:.0f})"
    yield Row("whole process: 20,000 solved 20x20 to JSONL", "50x mazelib's rate", measured, ours >= 50 * theirs)
    yield faster("the same with `--jobs 2`", two, one, 1.6, "one job")

    million = batch | {"count": 1_000_000, "grid": {"width": 10, "height": 10}}
    usage = run_config(folder, million, runs=1)
    measured = f"{usage.megabytes:.0f} MB, in {usage.seconds:.0f} s"
    yield Row("whole process: 1,000,000 solved 10x10 to JSONL", "under 500 MB", measured, usage.megabytes < 500)

    classic = whole_process([*MAZEPIPE, "run", ROOT / "configs/classic.yaml", "--out-dir", folder / "classic"], 20)
    bare = whole_process([sys.executable, "-c", BARE_IMPORTS], 20)
    ratio = classic.seconds / bare.seconds
    measured = f"{ratio:.2f}x ({classic.seconds:.3f} s against {bare.seconds:.3f} s)"
    yield Row("whole process: the classic config", "within 1.6x of bare imports", measured, ratio <= 1.6)
    largest = max(path.stat().st_size for path in (folder / "classic").glob("*.svg"))
    yield Row("its largest SVG", "12 kB or less", f"{largest / 1000:.1f} kB", largest <= 12_000)
