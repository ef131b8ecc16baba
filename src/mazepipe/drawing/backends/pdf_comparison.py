"""Comparing two of our PDFs by what they show, whichever zlib packed them and whichever fontTools cut their fonts."""

import re
import zlib
from typing import BinaryIO


def compare_pdfs(stored: BinaryIO, fresh: BinaryIO) -> str | None:
    old, new = _Pdf(stored.read()), _Pdf(fresh.read())
    if len(old.pages) != len(new.pages):
        return f"it has {len(old.pages)} pages, and should have {len(new.pages)}"
    if old.found(rb"/MediaBox \[(.*?)\]") != new.found(rb"/MediaBox \[(.*?)\]"):
        return "its paper differs"
    for number, (before, after) in enumerate(zip(old.pages, new.pages, strict=True), 1):
        if old.stream(before) != new.stream(after):
            return f"page {number} differs"
    # Pages number their letters in the order of first use, so two texts can read alike there.
    return None if old.letters() == new.letters() else "its text or its fonts differ"


class _Pdf:
    def __init__(self, data: bytes) -> None:
        self.data = data
        if not data.startswith(b"%PDF-") or not data.rstrip().endswith(b"%%EOF"):
            raise ValueError("not a whole PDF")
        heads = re.finditer(rb"\n(\d+) 0 obj\n<<([^<>]*)>>\nstream\n", data)
        self._streams = {head[1]: head for head in heads}
        self.pages = self.found(rb"/Contents (\d+) 0 R")

    def found(self, pattern: bytes) -> list[bytes]:
        return re.findall(pattern, self.data)

    def stream(self, number: bytes) -> bytes:
        head = self._streams.get(number)
        if not head or not (length := re.search(rb"/Length (\d+)", head[2])):
            raise ValueError("not a PDF as mazepipe writes them")
        packed = self.data[head.end() : head.end() + int(length[1])]
        return zlib.decompress(packed) if b"/FlateDecode" in head[2] else packed

    def letters(self) -> tuple[list[bytes], list[bytes]]:
        """The fonts' names, and which character each of their numbers stands for."""
        tables = [self.stream(number) for number in self.found(rb"/ToUnicode (\d+) 0 R")]
        return self.found(rb"/BaseFont /[A-Z]{6}\+(\S+)"), tables
