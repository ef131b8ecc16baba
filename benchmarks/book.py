"""A book of 200 pages: its PDF, an SVG of each page, the index and the contact sheet."""

import json
import tempfile
from pathlib import Path

from measuring import MAZEPIPE, Row, print_table, whole_process

CONFIG = """
seed: 1
count: 39
pipeline: [generate, entrances, solve]
sets:
  - {name: Squares, count: 41, grid: {width: 40, height: 50}}
  - {name: Hexagons, grid: {kind: hex, width: 30, height: 42}}
  - {name: Circles, grid: {kind: polar, rings: 20}}
  - {name: Weaves, grid: {width: 26, height: 32, weave: 0.7}}
collect:
  - book: {paper: 8.5x11in, printer: kdp}
"""


def rows() -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        (config := Path(folder, "book.yaml")).write_text(CONFIG)
        seconds, megabytes = whole_process([*MAZEPIPE, "run", config, "--out-dir", folder])
        pages = len(json.loads(Path(folder, "book.json").read_text("utf-8"))["pages"])
    work, met = f"A {pages}-page book of large mazes, PDF and SVG, whole command", seconds < 15 and megabytes < 400
    return [Row(work, "15 s, 400 MB", f"{seconds:.1f} s, {megabytes:.0f} MB", met and pages >= 200)]


if __name__ == "__main__":
    print_table(rows())
