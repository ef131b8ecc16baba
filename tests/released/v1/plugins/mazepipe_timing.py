"""Where the time of a run goes. A hook measures, in whichever process makes the maze, and a collector adds up."""

from collections import defaultdict
from collections.abc import Generator, Iterable
from time import perf_counter
from typing import BinaryIO

from pydantic import Field

import mazepipe

KEY = "timing"
Times = list[tuple[str, float]]


@mazepipe.hookimpl(wrapper=True)
def mazepipe_run_stage(
    stage: mazepipe.Stage, context: mazepipe.Context
) -> Generator[None, mazepipe.Maze, mazepipe.Maze]:
    """Times every stage, for the collector `timings`."""
    began = perf_counter()
    maze = yield
    context.data.setdefault(KEY, []).append((stage.name, perf_counter() - began))
    return maze


class Timings(mazepipe.Collector):
    """A table of the time that each stage of the pipeline took."""

    name = "timings"
    path: str = Field("-", description="The file to write; `-` is the terminal.")

    def record(self, maze: mazepipe.Maze, context: mazepipe.Context) -> Times:
        times: Times = context.data.get(KEY, [])
        return times

    def collect(self, records: Iterable[Times], output: mazepipe.Output) -> None:
        totals = defaultdict[tuple[int, str], float](float)
        for times in records:
            for place, (name, seconds) in enumerate(times, 1):
                totals[place, name] += seconds
        whole = sum(totals.values()) or 1
        rows = [
            f"{place:2} {name:<14}{seconds * 1000:10.1f} ms{seconds / whole:6.0%}\n"
            for (place, name), seconds in sorted(totals.items())
        ]
        output.write(self.path, "".join(rows))

    def compare(self, stored: BinaryIO, fresh: BinaryIO) -> str | None:
        """Times differ in every run, which `--check` should not call drift."""
        return None


@mazepipe.hookimpl
def mazepipe_register(registry: mazepipe.Registry) -> None:
    registry.add(Timings)
