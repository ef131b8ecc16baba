import re

from mazepipe import Context, GuidedLoader, InputError, Layer, LoadRequest, Maze
from mazepipe.formats.detection import is_array, is_document, is_other_json
from mazepipe.formats.loading import as_requested
from mazepipe.text import decode


class DocumentLoader(GuidedLoader):
    """A maze document, as the json renderer writes it."""

    name = "json"
    suffixes = (".json", ".jsonl")

    @classmethod
    def recognizes(cls, data: bytes) -> bool:
        is_object = bool(re.match(r'\s*\{\s*"', decode(data[:400])))
        return is_document(data) or is_other_json(data) or (is_object and not is_array(data))

    def load_as(self, data: bytes, request: LoadRequest, context: Context) -> Maze:
        from mazepipe.model.document_reader import from_json

        try:
            maze = from_json(data, context.registry)
        except InputError:
            text = decode(data)
            if (count := len(re.findall(r'(?m)^\{\s*"', text))) > 1 and re.search(r"\}\s*\n\{", text):
                fault = f"it holds {count} mazes, and a file to load must hold one"
                raise InputError(fault, suggestion="save one of them by itself") from None
            raise
        for name in sorted(name for name, layer in maze.layers.items() if not isinstance(layer, Layer)):
            context.note(f"no installed plugin provides the layer {name!r}, so it is kept, but not drawn or obeyed")
        # A document says all there is to say, even that it has no ends.
        return as_requested(maze, request, "a maze document", context, seeks_ends=False)
