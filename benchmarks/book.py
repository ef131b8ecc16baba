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


THEMED = """
seed: 1
count: 158
theme: kids
grid: {width: 20, height: 20}
pipeline: [generate, entrances: opposite, solve]
collect:
  - book: {paper: 8.5x11in, printer: kdp, stock: color, bleed: true, cover: true}
"""


def row(text: str, kind: str, most_seconds: int) -> Row:
    with tempfile.TemporaryDirectory() as folder:
        (config := Path(folder, "book.yaml")).write_text(text)
        seconds, megabytes = whole_process([*MAZEPIPE, "run", config, "--out-dir", folder])
        pages = len(json.loads(Path(folder, "book.json").read_text("utf-8"))["pages"])
    met = seconds < most_seconds and megabytes < 400 and pages >= 200
    work = f"A {pages}-page book {kind}, PDF and SVG, whole command"
    return Row(work, f"{most_seconds} s, 400 MB", f"{seconds:.1f} s, {megabytes:.0f} MB", met)


def rows() -> list[Row]:
    return [row(CONFIG, "of large mazes", 15), row(THEMED, "in the kids theme with its cover", 20)]


if __name__ == "__main__":
    print_table(rows())
