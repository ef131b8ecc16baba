from typing import BinaryIO

from mazepipe import Context, HandlesLayers, Maze, Renderer
from mazepipe.formats.comparison import compare_documents
from mazepipe.model.document import to_json
from mazepipe.text import decode


class Json(Renderer, HandlesLayers):
    """The maze document, which any language can read."""

    name = "json"
    suffixes = (".json",)

    def render(self, maze: Maze, context: Context) -> bytes:
        return to_json(maze, context.registry.statistics(maze))

    def compare(self, stored: BinaryIO, fresh: BinaryIO) -> str | None:
        return compare_documents(decode(stored.read()), decode(fresh.read()))
