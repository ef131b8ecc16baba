import io
from collections.abc import Iterable
from typing import BinaryIO

from pydantic import Field

from mazepipe import Context, HandlesLayers, Maze, Output, StreamingCollector
from mazepipe.formats.comparison import compare_in_order
from mazepipe.model.document import to_json


class Jsonl(StreamingCollector, HandlesLayers):
    """Every maze's document, one to a line."""

    name = "jsonl"
    path: str = Field("mazes.jsonl", description="The file to write.")

    def record(self, maze: Maze, context: Context) -> bytes:
        return to_json(maze, context.registry.statistics(maze), one_line=True)

    def collect(self, records: Iterable[bytes], output: Output) -> None:
        with output.open(self.path) as file:
            file.writelines(records)

    def compare(self, stored: BinaryIO, fresh: BinaryIO) -> str | None:
        old_lines, new_lines = (filter(str.strip, io.TextIOWrapper(file, "utf-8-sig")) for file in (stored, fresh))
        return compare_in_order(old_lines, new_lines)
