"""What `designed` and `hidden_picture` promise, over many seeds, and how long they take."""

import json
import tempfile
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import Any

from measuring import MAZEPIPE, Row, print_table, whole_process

import mazepipe

REGISTRY = mazepipe.load_plugins(installed=False)
LEVELS = ("easy", "medium", "hard", "expert")
SHAPES = ("heart", "star", "moon", "house", "ring", "cross")
PICTURES = [*({"shape": shape} for shape in SHAPES), *({"text": text} for text in ("HI", "CAT", "42", "LO\nVE"))]
SEEDS = 100


def config(size: int, **generate: Any) -> dict[str, Any]:
    return {"grid": {"width": size, "height": size}, "pipeline": [{"generate": generate}, "solve"]}


def sweep(config: dict[str, Any], seeds: int = SEEDS) -> list[mazepipe.Maze]:
    return [next(mazepipe.Pipeline(config, seed=seed, registry=REGISTRY).mazes()) for seed in range(seeds)]


def span(values: list[Any]) -> str:
    return f"{min(values)}" if min(values) == max(values) else f"{min(values)} to {max(values)}"


def levels() -> Iterator[Row]:
    counts = []
    for level in LEVELS:
        mazes = sweep(config(30, algorithm="designed", level=level))
        counts.append([maze.stats.wrong_turns for maze in mazes])
        measured = f"{span(counts[-1])} wrong turns, {span([maze.stats.solution_steps for maze in mazes])} steps"
        target = ("40 wrong turns or more", min(counts[-1]) >= 40) if level == "expert" else ("none", None)
        yield Row(f"designed 30x30, {level}", target[0], measured, target[1])
    gap = min(min(harder) - max(easier) for easier, harder in pairwise(counts))
    yield Row("the least gap between two levels", "1 wrong turn or more", str(gap), gap > 0)
    decisions = [maze.stats.decisions for maze in sweep(config(6, algorithm="designed", level="easy"))]
    yield Row("designed 6x6, easy", "2 decisions or more", span(decisions), min(decisions) >= 2)


def options() -> Iterator[Row]:
    for route, wrong_turns in ((0.1, 10), (0.25, 3), (0.3, 50), (0.5, 25)):
        mazes = sweep(config(30, algorithm="designed", route=route, wrong_turns=wrong_turns))
        miss = max(
            max(abs(len(maze.solution) / 900 / route - 1), abs(maze.stats.wrong_turns - wrong_turns) / wrong_turns)
            for maze in mazes
        )
        work = f"designed 30x30, route {route} and {wrong_turns} wrong turns"
        yield Row(work, "within 10%", f"within {miss:.0%}", miss <= 0.1)


def overlaps() -> Iterator[Row]:
    found = []
    for picture in PICTURES:
        (masked,) = sweep({"grid": {"width": 60, "height": 60, "mask": picture}, "pipeline": ["generate"]}, 1)
        for maze in sweep(config(60, algorithm="hidden_picture", picture=picture), 10):
            shaded, wanted = set(maze.solution), set(masked.grid.cells)
            found.append(len(shaded & wanted) / len(shaded | wanted))
    measured = f"least {min(found):.2f}, median {median(found):.2f}"
    yield Row("hidden_picture 60x60, overlap with the picture", "0.8 or more", measured, min(found) >= 0.8)


def times() -> Iterator[Row]:
    for size, most, generate in (
        (100, 1, {"algorithm": "designed", "level": "expert"}),
        (200, 5, {"algorithm": "hidden_picture", "picture": "star"}),
    ):
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, "config.yaml")).write_text(json.dumps({"seed": 1, **config(size, **generate)}))
            seconds = whole_process([*MAZEPIPE, "run", path, "--out-dir", folder]).seconds
        work = f"{generate['algorithm']} {size}x{size}, whole process"
        yield Row(work, f"under {most} s", f"{seconds:.2f} s", seconds < most)


def rows() -> list[Row]:
    return [*levels(), *options(), *overlaps(), *times()]


if __name__ == "__main__":
    print_table(rows())
