import csv
import io
from collections.abc import Iterable
from itertools import zip_longest
from typing import BinaryIO

from pydantic import Field

from mazepipe.extension.context import Context
from mazepipe.extension.kinds import Collector, Output
from mazepipe.model.maze import Maze
from mazepipe.model.stats import Stats

COLUMNS = ("set", "index", "grid", "cells", *Stats._fields)
CHECKED = ("set", "index", "grid", "cells", "solvable", "solution_steps", "dead_ends", "junctions", "loops")
"""The columns that follow from the walls and the route alone, whatever the release."""


class StatsTable(Collector):
    """A CSV table with a row of statistics for each maze, safe to open in a spreadsheet."""

    name = "stats"
    path: str = Field("stats.csv", description="The file to write.")

    def record(self, maze: Maze, context: Context) -> tuple[object, ...]:
        # A spreadsheet would run a name that begins like a formula.
        name = "'" * context.set_name.lstrip().startswith(("=", "+", "-", "@")) + context.set_name
        stats = (str(value).lower() if isinstance(value, bool) else value for value in maze.stats)
        return name, context.index, str(maze.grid), maze.grid.table.usable, *stats

    def collect(self, records: Iterable[tuple[object, ...]], output: Output) -> None:
        with output.open(self.path) as file:
            text = io.TextIOWrapper(file, "utf-8", newline="")
            writer = csv.writer(text, lineterminator="\n")
            writer.writerow(COLUMNS)
            writer.writerows(records)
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
