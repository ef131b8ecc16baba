"""Loading a large picture and a large document, each as a whole process."""

import math
import tempfile
from pathlib import Path

from measuring import MAZEPIPE, ROOT, Row, print_table, whole_process

import mazepipe

PUBLIC_PICTURE = ROOT.parent / "shared" / "data" / "mikepound" / "perfect2k.png"
MOST_SECONDS, MOST_MEGABYTES = 3, 400

SAMPLES = {
    "ascii": (".txt", {"style": "blocks"}),
    "csv": (".csv", {}),
    "json": (".json", {}),
    "movingai": (".map", {}),
    "png": (".png", {"style": "blocks", "cell_size": 1, "margin": 0}),
}
"""The suffix and the renderer's options for each loader whose scaling is measured."""


def sample(loader_name: str, cells: int, seed: int, folder: Path) -> Path:
    """A file for that loader, with a start and a goal, that loads as a grid of about that many cells."""
    suffix, options = SAMPLES[loader_name]
    side = math.isqrt(cells)
    if loader_name != "json":  # the others hold tiles: two for each cell, and one more
        side = (side - 1) // 2
    path = folder / f"{loader_name}-{cells}{suffix}"
    mazepipe.save(mazepipe.make(max(side, 2), seed=seed), path, **options)
    return path


def large_picture() -> list[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        picture = PUBLIC_PICTURE if PUBLIC_PICTURE.is_file() else sample("png", 2001 * 2001, 1, folder)
        usage = whole_process([*MAZEPIPE, "solve", picture, "-o", folder / "solved.png"])
    which = PUBLIC_PICTURE.name if picture == PUBLIC_PICTURE else "one of our own"
    return [
        Row(
            f"Load, solve and draw a 2001x2001 PNG ({which}), whole process",
            f"under {MOST_SECONDS} s and {MOST_MEGABYTES} MB",
            f"{usage.seconds:.2f} s, {usage.megabytes:.0f} MB",
            usage.seconds < MOST_SECONDS and usage.megabytes < MOST_MEGABYTES,
        )
    ]


def large_document(size: int, runs: int, most_seconds: float = math.inf) -> Row:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "maze.json")
        whole_process([*MAZEPIPE, "make", "--size", size, "--seed", 1, "-o", path], runs=1)
        usage, megabytes = whole_process([*MAZEPIPE, "validate", path], runs), path.stat().st_size / 1e6
    return Row(
        f"Load a {size}x{size} document of {megabytes:.0f} MB, whole process",
        "under 4 times its size" + f", and {most_seconds} s" * math.isfinite(most_seconds),
        f"{usage.seconds:.2f} s, {usage.megabytes:.0f} MB",
        usage.seconds < most_seconds and usage.megabytes < 4 * megabytes,
    )


def rows() -> list[Row]:
    return [large_document(2000, 3, MOST_SECONDS), large_document(5000, 1), *large_picture()]


if __name__ == "__main__":
    print_table(rows())
