import csv
import io
from collections.abc import Iterable
from itertools import zip_longest
from typing import BinaryIO

from pydantic import Field

from mazepipe import Collector, Context, HandlesLayers, Maze, Output

CHECKED = ("set", "index", "grid", "cells", "solvable", "solution_steps", "dead_ends", "junctions", "loops")
"""The columns that follow from the walls and the route alone, whatever the release."""


class StatsTable(Collector, HandlesLayers):
    """A CSV table with a row of statistics for each maze, safe to open in a spreadsheet."""

    name = "stats"
    path: str = Field("stats.csv", description="The file to write.")

    def record(self, maze: Maze, context: Context) -> dict[str, object]:
        # A spreadsheet would run a name that begins like a formula.
        name = "'" * context.set_name.lstrip().startswith(("=", "+", "-", "@")) + context.set_name
        row = {"set": name, "index": context.index, "grid": str(maze.grid), "cells": len(maze.grid.cells)}
        statistics = context.registry.statistics(maze).items()
        return row | {key: str(value).lower() if isinstance(value, bool) else value for key, value in statistics}

    def collect(self, records: Iterable[dict[str, object]], output: Output) -> None:
        with output.open(self.path) as file:
            text = io.TextIOWrapper(file, "utf-8", newline="")
            writer = csv.writer(text, lineterminator="\n")
            writer.writerow(next(iter(records)))
            writer.writerows(row.values() for row in records)
            text.detach()

    def compare(self, stored: BinaryIO, fresh: BinaryIO) -> str | None:
        tables = (csv.DictReader(io.TextIOWrapper(file, "utf-8-sig", newline="")) for file in (stored, fresh))
        for number, (old, new) in enumerate(zip_longest(*tables), 1):
            if old is None or new is None:
                return f"it has too {'few' if old is None else 'many'} rows, from number {number} on"
            for column in CHECKED:
                if old.get(column) != new[column]:
                    return f"in row {number}, {column} is {old.get(column)}, and should be {new[column]}"
        return None
