import re

from mazepipe.extension.context import Context
from mazepipe.extension.kinds import Loader
from mazepipe.model.maze import Maze
from mazepipe.text import decode


class DocumentLoader(Loader):
    """A maze document, as the json renderer writes it."""

    name = "json"
    suffixes = (".json", ".jsonl")

    @classmethod
    def recognizes(cls, data: bytes) -> bool:
        return bool(re.match(r'\s*\{\s*"', decode(data[:400])))

    def load(self, data: bytes, context: Context) -> Maze:
        from mazepipe.model.document_reader import from_json

        return from_json(decode(data), context.registry.lattice)
