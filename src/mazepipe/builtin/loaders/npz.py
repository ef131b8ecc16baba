from collections.abc import Callable, Iterator
from typing import BinaryIO

from mazepipe import CollectionLoader, Context, Maze


class NpzLoader(CollectionLoader):
    """The mazes in the arrays that the npz collector writes."""

    name = "npz"
    suffixes = (".npz",)

    @classmethod
    def recognizes(cls, data: bytes) -> bool:
        return data.startswith(b"PK") and b"passages_offsets.npy" in data[-4096:]

    def entries(self, file: BinaryIO, context: Context) -> Iterator[Callable[[], Maze]]:
        from mazepipe.formats.npz import entries

        return entries(file, context.registry)
