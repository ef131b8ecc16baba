import re

from mazepipe.extension.context import Context
from mazepipe.extension.kinds import Loader
from mazepipe.model.bare import BareGraph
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

        maze = from_json(decode(data), context.registry.lattice)
        if isinstance(maze.grid.lattice, BareGraph):
            context.note(f"no installed plugin provides the grid kind {maze.grid.kind!r}, so the maze is a bare graph")
        return maze
