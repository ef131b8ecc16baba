from collections.abc import Callable, Iterator
from functools import partial
from typing import BinaryIO

from mazepipe import CollectionLoader, Context, Maze


class ParquetLoader(CollectionLoader):
    """The mazes in a table that the parquet collector wrote. It needs the extra `data`."""

    name = "parquet"
    suffixes = (".parquet",)

    @classmethod
    def recognizes(cls, data: bytes) -> bool:
        return data.startswith(b"PAR1")

    def entries(self, file: BinaryIO, context: Context) -> Iterator[Callable[[], Maze]]:
        from mazepipe.formats.collection import Documents
        from mazepipe.formats.parquet import documents

        reader = Documents(context.registry)

        def maze(number: int, document: Callable[[], str]) -> Maze:
            return reader.maze(number, document())

        return (partial(maze, *row) for row in enumerate(documents(file), 1))
