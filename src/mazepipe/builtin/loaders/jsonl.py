import io
import json
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from typing import BinaryIO

from mazepipe import CollectionLoader, Context, Maze
from mazepipe.formats.collection import Documents
from mazepipe.limits import INPUT_BYTES


class JsonlLoader(CollectionLoader):
    """Maze documents, one to a line, as the jsonl collector writes them."""

    name = "jsonl"
    suffixes = (".jsonl", ".ndjson")

    def entries(self, file: BinaryIO, context: Context) -> Iterator[Callable[[], Maze]]:
        documents = Documents(context.registry)
        encoding = json.detect_encoding(file.read(4))
        file.seek(0)
        with io.TextIOWrapper(file, encoding, errors="replace") as text:
            lines = iter(partial(text.readline, INPUT_BYTES.most + 1), "")
            for number, line in enumerate(lines, 1):
                if number == 1 and line.strip() == "{":  # one indented document, whatever its suffix says
                    line = "".join(chain([line], lines))
                INPUT_BYTES.check(len(line), f"line {number}")
                if line.strip():
                    yield partial(documents.maze, number, line.rstrip())
