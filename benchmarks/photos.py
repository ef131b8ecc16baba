"""Solving photos: how often the route is right, and the time for one of 12 megapixels. `photos.py [SEEDS]`"""

import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from measuring import MAZEPIPE, ROOT, Row, print_table, whole_process

import mazepipe

sys.path.append(str(ROOT / "tests" / "loading"))
import spoiling

FIRST_SEED, SEEDS = 100, 20
MOST_SECONDS, MOST_MEGABYTES = 5, 1000


def large_photo() -> Row:
    with tempfile.TemporaryDirectory() as name:
        photo, answer = Path(name) / "photo.jpg", Path(name) / "answer.png"
        # Another process makes it, since a child's peak memory starts at this process's size.
        with ProcessPoolExecutor(1) as pool:
            photo.write_bytes(pool.submit(spoiling.shot, "square", 1, (40, 40), 64, (4000, 3000)).result().jpeg)
        usage = whole_process([*MAZEPIPE, "solve", photo, "-o", answer])
    return Row(
        "Solve a 4000x3000 photo of a 40x30 maze and write the answer, whole process",
        f"under {MOST_SECONDS} s and {MOST_MEGABYTES:,} MB",
        f"{usage.seconds:.2f} s, {usage.megabytes:.0f} MB",
        usage.seconds < MOST_SECONDS and usage.megabytes < MOST_MEGABYTES,
    )


def as_cells(shot: spoiling.Shot) -> str:
    try:
        maze = mazepipe.load(shot.jpeg, format="photo", unit="cell", registry=spoiling.REGISTRY)
    except mazepipe.InputError:
        return "refused"
    return "right" if (maze.grid, maze.open_sides) == (shot.maze.grid, shot.maze.open_sides) else "wrong"


def tally(work: str, verdicts: Counter[str]) -> Row:
    right = sum(count for verdict, count in verdicts.items() if verdict.startswith("right"))
    measured = "; ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common())
    is_met = right >= 0.95 * verdicts.total() and not verdicts["wrong"]
    return Row(work, "95% right, and none wrong without a doubt", measured, is_met)


def rows(seeds: int = SEEDS) -> list[Row]:
    timing, routes, cells = large_photo(), Counter[str](), Counter[str]()
    for grid in spoiling.GRIDS:
        for seed in range(FIRST_SEED, FIRST_SEED + seeds):
            shot = spoiling.shot(grid, seed)
            routes[verdict := spoiling.verdict(shot)] += 1
            if verdict != "right":
                print(f"{grid}, seed {seed}: {verdict}", file=sys.stderr)
            if grid == "square":
                cells[as_cells(shot)] += 1
    return [timing, tally("Routes through spoiled photos", routes), tally("Spoiled photos as square cells", cells)]


if __name__ == "__main__":
    print_table(rows(*map(int, sys.argv[1:])))
