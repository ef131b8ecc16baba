import re

from mazepipe.errors import InputError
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

        try:
            maze = from_json(data, context.registry.lattice)
        except InputError:
            text = decode(data)
            if (count := len(re.findall(r'(?m)^\{\s*"', text))) > 1 and re.search(r"\}\s*\n\{", text):
                advice = "a file to load must hold one; save one of them by itself"
                raise InputError(f"it holds {count} mazes, and {advice}") from None
            raise
        if not maze.grid.capabilities.drawable:
            context.note(f"no installed plugin provides the grid kind {maze.grid.kind!r}, so the maze is a bare graph")
        return maze
