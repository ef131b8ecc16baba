"""mazepipe beside its peers, in one run."""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import mean

from measuring import MAZEPIPE, ROOT, Row, Usage, best_of, in_turns, whole_process

import mazepipe

SOLVED = ["generate", "entrances", "solve"]
BARE_IMPORTS = "import pluggy, pydantic, yaml, svgwrite, PIL.Image\nclass Model(pydantic.BaseModel): size: int"


def peer_seconds(python: str, *arguments: str) -> float:
    command = [python, str(Path(__file__).with_name("peers.py")), *arguments]
    return float(subprocess.run(command, capture_output=True, check=True).stdout)


def run_config(folder: Path, config: dict[str, object], *flags: str) -> Usage:
    (folder / "config.yaml").write_text(json.dumps({"seed": 1, **config}))
    shutil.rmtree(folder / "out", ignore_errors=True)
    return whole_process([*MAZEPIPE, "run", folder / "config.yaml", "--out-dir", folder / "out", *flags], runs=1)


def faster(work: str, ours: float, theirs: float, target: float, peer: str) -> Row:
    measured = f"{theirs / ours:.2f}x ({ours:.3f} s against {theirs:.3f} s)"
    return Row(work, f"{target:g}x as fast as {peer}", measured, theirs / ours >= target)


def algorithms(peers: str) -> Iterator[Row]:
    registry = mazepipe.load_plugins(installed=False)
    maze = mazepipe.make(1000, seed=1, registry=registry)

    def carving(generator: mazepipe.Generator, seeds: int = 5) -> float:
        return mean(best_of(1, partial(generator.carve, maze.grid, mazepipe.Rng(seed))) for seed in range(seeds))

    generators = {
        name: partial(carving, plugin())
        for name, plugin in registry.all(mazepipe.Generator).items()
        if not issubclass(plugin, mazepipe.Designer)  # designs.py times those
    }
    slowest = generators.pop("aldous_broder")
    labmaze, *times = in_turns(7, partial(peer_seconds, peers, "labmaze", "1000"), *generators.values())
    seconds_of = dict(zip(generators, times, strict=True))
    backtracker = seconds_of.pop("backtracker")
    yield faster("carve 1000x1000, backtracker", backtracker, labmaze, 12, "labmaze")
    yield Row("carve 1000x1000, aldous_broder", "none", f"{slowest():.3f} s")
    for name, seconds in seconds_of.items():
        measured = f"{seconds / backtracker:.1f}x ({seconds:.3f} s)"
        yield Row(f"carve 1000x1000, {name}", "within 6x of the backtracker", measured, seconds <= 6 * backtracker)
    for name, solver in registry.all(mazepipe.Solver).items():
        seconds = best_of(3, partial(solver().solve, maze, mazepipe.Rng(1)))
        if name in ("bfs", "dfs"):
            yield faster(f"solve 1000x1000, {name}", seconds, labmaze, 10, "labmaze's carving")
        else:
            yield Row(f"solve 1000x1000, {name}", "none", f"{seconds:.3f} s")


def one_large_maze(peers: str, folder: Path) -> Iterator[Row]:
    picture = {"path": "maze.png", "style": "blocks", "cell_size": 1, "margin": 0, "solution": True}
    config = {"grid": {"width": 3000, "height": 3000}, "pipeline": [*SOLVED, {"render": picture}]}
    ours, labmaze = in_turns(7, partial(run_config, folder, config), partial(peer_seconds, peers, "labmaze", "3000"))
    yield faster("whole process: 3000x3000 to a solved PNG", ours.seconds, labmaze, 4, "labmaze's carving")
    yield Row("its memory", "400 MB or less", f"{ours.megabytes:.0f} MB", ours.megabytes <= 400)


def many_small_mazes(peers: str, folder: Path) -> Iterator[Row]:
    batch = {"count": 20_000, "grid": {"width": 20, "height": 20}, "pipeline": SOLVED, "collect": ["jsonl"]}
    runs = (partial(run_config, folder, batch, "--jobs", jobs) for jobs in "12")
    one, two, mazelib = in_turns(15, *runs, partial(peer_seconds, peers, "mazelib"))
    ours, theirs = 20_000 / one.seconds, 1 / mazelib
    measured = f"{ours / theirs:.0f}x ({ours:,.0f} a second against {theirs:.0f})"
    yield Row("whole process: 20,000 solved 20x20 to JSONL", "50x mazelib's rate", measured, ours >= 50 * theirs)
    yield faster("the same with `--jobs 2`", two.seconds, one.seconds, 1.6, "one job")


def a_million_mazes(folder: Path) -> Iterator[Row]:
    config = {"count": 1_000_000, "grid": {"width": 10, "height": 10}, "pipeline": SOLVED, "collect": ["jsonl"]}
    seconds, megabytes = run_config(folder, config)
    measured = f"{megabytes:.0f} MB, in {seconds:.0f} s"
    yield Row("whole process: 1,000,000 solved 10x10 to JSONL", "under 500 MB", measured, megabytes < 500)


def start_up(folder: Path) -> Iterator[Row]:
    commands = (
        [*MAZEPIPE, "run", ROOT / "configs/classic.yaml", "--out-dir", folder],
        [sys.executable, "-c", BARE_IMPORTS],
    )
    classic, bare = (usage.seconds for usage in in_turns(21, *(partial(whole_process, each, 1) for each in commands)))
    measured = f"{classic / bare:.2f}x ({classic:.3f} s against {bare:.3f} s)"
    yield Row("whole process: the classic config", "within 1.6x of bare imports", measured, classic <= 1.6 * bare)
    largest = max(path.stat().st_size for path in folder.glob("*.svg"))
    yield Row("its largest SVG", "12 kB or less", f"{largest / 1000:.1f} kB", largest <= 12_000)


def whole_processes(peers: str, folder: Path) -> Iterator[Row]:
    yield from one_large_maze(peers, folder)
    yield from many_small_mazes(peers, folder)
    yield from a_million_mazes(folder)
    yield from start_up(folder / "classic")
