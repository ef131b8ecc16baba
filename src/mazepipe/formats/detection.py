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

NPY_SIGNATURE = b"\x93NUMPY"

FIELD = re.compile(r'[^\s,;"|]+')
HEX_ROW = re.compile(r'[\s"]*(?:[0-9a-f]+|[0-9a-f](?: [0-9a-f])+)[\s",;]*$', re.IGNORECASE)
HEX_END = re.compile(r'[\s"(]*(\d{1,9})[ "]*[,;\t][ "]*(\d{1,9})\W*$')
MMS_LINE = re.compile(r'[\s,;"]*(\d+)[\s,;"]+(\d+)((?:[\s,;"]+[01]){4})[\s,;"]*$')
PYAMAZE_CELL = re.compile(r"\(\s*([1-9]\d{0,8})\s*[,;]\s*([1-9]\d{0,8})\s*\)")
PYAMAZE_HEADER = re.compile(r"\bcell((?:\W+([NESW])\b(?!.*\b\2\b)){4})", re.IGNORECASE)

SNIFFED_BYTES = 65_536
SNIFFED_LINES = 500
_WORD = re.compile(r"[^\W\d_]{3,}")

TextKind = Literal["blocks", "lines", "underscores", "matrix"]


def has_words(line: str) -> bool:
    """Whether a line is prose. Letters that serve as walls and marks make no word, and nor does a stray one."""
    words = _WORD.finditer(line)
    return any(len(letters := set(word[0].upper())) > 1 and letters - set("SEFGXW") for word in words)


def is_picture(data: bytes) -> bool:
    signatures = rb"\x89PNG|GIF8[79]a|BM.{4}\0\0|\xff\xd8\xff|RIFF.{4}WEBP|II\*\0|MM\0\*|P[1-6]\s+(#|\d+\s+\d+\s)"
    return bool(re.match(signatures, data, re.DOTALL))


def is_heic(data: bytes) -> bool:
    return bool(re.match(rb".{4}ftyp(hei[cxms]|hev[cx]|m[is]f1)", data, re.DOTALL))


def is_pdf(data: bytes) -> bool:
    return b"%PDF-" in data[:1024]


def is_svg(data: bytes) -> bool:
    head = _head(data).lstrip()
    return head.startswith("<") and bool(re.search(r"<(svg:)?svg[\s>]|<!DOCTYPE\s+svg", head))


def is_movingai(data: bytes) -> bool:
    return bool(re.search(r"(?im)(^|\r)[ \t]*(type\s+octile|(width|height)\s+\d+\s+map)\s", decode(data[:1024])))


def is_array(data: bytes) -> bool:
    """Whether this is a NumPy file, or JSON whose rows do not stand bare as those of a matrix do."""
    in_an_object = r'\s*\{\s*".*?:\s*\[\s*(\[|"[^"]*"\s*,)'
    a_line_a_value = r"\s*\[\s*\[[ \t]*[\r\n]\s*[^\s,]+,[ \t]*[\r\n]"
    is_json = re.match(f"{in_an_object}|{a_line_a_value}", _head(data), re.DOTALL) and not is_document(data)
    return data.startswith(NPY_SIGNATURE) or bool(is_json)


def is_pyamaze(data: bytes) -> bool:
    a_cell = PYAMAZE_CELL.pattern + r'"?([ ,;\t]+[01]){4}[ ,;\t]*$'
    lines = _head(data).splitlines()[:20]
    return any(PYAMAZE_HEADER.search(line[:200]) or re.search(a_cell, line[:200]) for line in lines)


def is_mms(data: bytes) -> bool:
    """Whether the lines of six numbers begin a grid of cells that has walls at its left and bottom."""
    cells = [(found[1], found[2], FIELD.findall(found[3])) for found in _matches(MMS_LINE, data)]
    edge = [sides[2] for _, y, sides in cells if y == "0"] + [sides[3] for x, _, sides in cells if x == "0"]
    is_grid = len({cell[:2] for cell in cells}) >= 0.9 * len(cells) and ("0", "0") in (cell[:2] for cell in cells)
    return is_grid and _is_wall([flag == "1" for flag in edge])


def is_hex_digits(data: bytes) -> bool:
    """Whether there are rows of hexadecimal digits whose bits make a wall at the top and at the left."""
    rows = ["".join(FIELD.findall(found[0])).upper() for found in _matches(HEX_ROW, data)]
    others = [line for line in _head(data).splitlines()[:SNIFFED_LINES] if FIELD.search(line) and not has_words(line)]
    if sum(not (HEX_ROW.match(line) or HEX_END.match(line) or line.strip().isalpha()) for line in others) >= len(rows):
        return False
    width = Counter(map(len, rows)).most_common(1)[0][0]
    rows = [row for row in rows if len(row) == width]
    if set("".join(rows)) <= set("01EF") and rows != ["F"]:
        return False
    return _is_wall([int(digit, 16) & 1 for digit in rows[0]]) and _is_wall([int(row[0], 16) & 8 for row in rows])


def is_pacman(data: bytes) -> bool:
    """`P` may stand far down a large layout, so all of a file that begins like one is searched."""
    return "%%%" in _head(data) and bool(re.search(r"(?:^|[\r\n])[ \t]*%[%. oG1-4]*P[%. oG1-4P]*%", decode(data)))


def _head(data: bytes) -> str:
    return decode(data[:SNIFFED_BYTES])


def _matches(pattern: re.Pattern[str], data: bytes) -> list[re.Match[str]]:
    return list(filter(None, map(pattern.match, _head(data).splitlines()[:SNIFFED_LINES])))


def _is_wall(pieces: list[int]) -> bool:
    """Whether an outer wall is whole, but for its gaps."""
    return sum(not piece for piece in pieces) <= min(2, len(pieces) // 2)


def is_document(data: bytes) -> bool:
    """Whether this is meant for a maze document, even behind a comment or a fence that JSON does not allow."""
    return bool(re.search(r"""["']mazepipe\.maze["']|["']passages["']\s*:""", _head(data)))


def is_other_json(data: bytes) -> bool:
    """Whether a line opens a JSON object, and no array of rows follows."""
    head = _head(data)
    return bool(re.search(r'(?m)^[ \t]*\{\s*"', head)) and not re.search(r'\[\s*["\[]', head)


def text_kind(data: bytes) -> TextKind | None:
    """What most of a file's first characters would draw."""
    head = _head(data)
    if "\0" in head or re.match(r'\s*(\{\s*"|<[?!a-z]|%PDF)', head):
        return None
    others = is_picture, is_movingai, is_document, is_other_json, is_array, is_pyamaze, is_hex_digits, is_pacman
    # The smallest mms files have only 0 and 1, and may as well be matrices.
    if any(is_other(data) for is_other in others) or ("2" in head and is_mms(data)):
        return None
    counts = Counter("".join(line for line in head.splitlines() if not has_words(line)))

    def total(characters: str) -> int:
        return sum(count for char, count in counts.items() if char in characters)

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
