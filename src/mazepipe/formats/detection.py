"""The characters that text mazes are made of, and which kind of maze a file holds."""

import re
from collections import Counter
from typing import Literal

from mazepipe.text import decode

STARTS, GOALS = "Ss", "EFGefg"
BLOCK_WALLS = "#█▓▒■⬛Xx*%@W+"
ACROSS, UPRIGHT = "-─━═=", "|│┃║¦!I"
BOX_POSTS = "".join(char for char in map(chr, range(0x2500, 0x2580)) if char not in ACROSS + UPRIGHT)

MOUSE_SIZES = (256, 1024)

SNIFFED_BYTES = 65_536
_WORD = re.compile(r"[^\W\d_]{3,}")

TextKind = Literal["blocks", "lines", "underscores", "matrix"]


def has_words(line: str) -> bool:
    """Whether a line is prose. Letters that serve as walls and marks make no word, and nor does a stray one."""
    words = _WORD.finditer(line)
    return any(len(letters := set(word[0].upper())) > 1 and letters - set("SEFGXW") for word in words)


def is_picture(data: bytes) -> bool:
    signatures = rb"\x89PNG|GIF8[79]a|BM.{4}\0\0|\xff\xd8\xff|RIFF.{4}WEBP|II\*\0|MM\0\*|P[1-6]\s+(#|\d+\s+\d+\s)"
    return bool(re.match(signatures, data, re.DOTALL))


def is_movingai(data: bytes) -> bool:
    return bool(re.search(r"(?im)(^|\r)[ \t]*(type\s+octile|(width|height)\s+\d+\s+map)\s", decode(data[:1024])))


def text_kind(data: bytes) -> TextKind | None:
    """What most of a file's first characters would draw."""
    head = decode(data[:SNIFFED_BYTES])
    if "\0" in head or is_picture(data) or is_movingai(data) or re.match(r'\s*(\{\s*"|<[?!a-z]|%PDF)', head):
        return None
    counts = Counter("".join(line for line in head.splitlines() if not has_words(line)))

    def total(characters: str) -> int:
        return sum(counts[char] for char in characters)

    blocks, digits = max(counts[char] for char in BLOCK_WALLS), total("01")
    joints = total("+o" + UPRIGHT + BOX_POSTS)
    if counts["_"] > max(blocks, total(ACROSS) / 3) and counts["|"]:
        return "underscores"
    solid = max(counts[char] for char in BLOCK_WALLS if char not in "+*")  # those two are also posts and routes
    has_lines = (joints and total(ACROSS + BOX_POSTS)) or (counts["+"] and counts["|"])
    if has_lines and total(ACROSS + UPRIGHT + BOX_POSTS) > max(solid, digits // 3):
        return "lines"
    if digits > blocks or (blocks and total(",;") >= blocks / 2):
        return "matrix"
    return "blocks" if blocks else None
