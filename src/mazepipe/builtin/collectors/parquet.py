from collections.abc import Iterable
from typing import BinaryIO

from pydantic import Field

from mazepipe import Context, HandlesLayers, Maze, Output, Plan, StreamingCollector
from mazepipe.formats import parquet
from mazepipe.formats.comparison import compare_in_order
from mazepipe.model.document import to_json


class Parquet(StreamingCollector, HandlesLayers):
    """A table with a row for each maze, for pandas, Polars and Hugging Face datasets. It needs the extra `data`."""

    name = "parquet"
    path: str = Field("mazes.parquet", description="The file to write.")

    def check(self, plan: Plan) -> None:
        parquet.require_pyarrow()

    def record(self, maze: Maze, context: Context) -> bytes:
        document = to_json(maze, context.registry.statistics(maze), one_line=True)
        return parquet.row_of(document, context.seed, context.set_name, context.index)

    def collect(self, records: Iterable[bytes], output: Output) -> None:
        with output.open(self.path) as file:
            parquet.write(records, file)

    def compare(self, stored: BinaryIO, fresh: BinaryIO) -> str | None:
        old, new = ((document() for document in parquet.documents(file)) for file in (stored, fresh))
        return compare_in_order(old, new)
