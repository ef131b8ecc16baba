"""Tables of 0 and 1: CSV, blank-separated, packed, or pasted from a program."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from mazepipe.errors import InputError
from mazepipe.formats.chart import Chart, Mark
from mazepipe.formats.detection import GOALS, STARTS
from mazepipe.formats.text.maze_lines import NO_MAZE, Line, split_lines, unknown
from mazepipe.limits import CELLS

ZERO, ONE, WALL, FLOOR, START, GOAL, EMPTY, UNKNOWN = b"01#.SG ?"
NAMED = {"false": ZERO, "true": ONE, "#": WALL, ".": FLOOR, "": EMPTY}
NAMED |= dict.fromkeys(STARTS.lower(), START) | dict.fromkeys(GOALS.lower(), GOAL)
PUNCTUATION = str.maketrans("[]{}()\"'", " " * 8)
ROW_END = re.compile(r"[\]}]\s*,?|;")
SAMPLED_LINES = 50
MOST_STARTS = 20
"""Enough to show that there are too many; finding the column of each takes a search of its line."""
PACKED = ""
"""In place of a separator, where every character is a value."""


class Row(NamedTuple):
    line: Line
    values: bytes
    """One of ZERO to UNKNOWN for each field."""


@lru_cache(maxsize=1024)
def _value(field: str) -> int:
    text = field.strip().lower()
    try:
        return {0.0: ZERO, 1.0: ONE}.get(float(text.replace(",", ".")), UNKNOWN)
    except ValueError:
        return NAMED.get(text, UNKNOWN)


VALUE_OF_BYTE = bytes(_value(chr(byte)) if byte < 128 else UNKNOWN for byte in range(256))


def read_matrix(data: bytes, wall: int) -> Chart:
    wall_value, floor_value = (ONE, ZERO) if wall else (ZERO, ONE)
    table = Table(data, floor_value)
    rows, has_empty_floors = table.rows, table.has_empty_floors
    lengths = Counter(len(row.values) for row in rows)
    width = max(lengths) if has_empty_floors else lengths.most_common(1)[0][0]
    CELLS.check(width * len(rows), "the matrix")
    for y, row in enumerate(rows):
        if (x := row.values.find(UNKNOWN)) >= 0:
            raise unknown(table.at(y, x), table.field(y, x)[0].strip(), "use 0 and 1, and S and E, F or G for the ends")
        if has_empty_floors:
            continue
        if (x := row.values.find(EMPTY)) >= 0:
            raise InputError(f"{table.at(y, x)}: a value is missing")
        if (count := len(row.values)) != width:
            cause = "the maze is cut off; " * (row is rows[-1] and count < width)
            raise InputError(f"{table.at(y, width)}: {cause}this row has {count} values, and others have {width}")
    values = np.frombuffer(b"".join(row.values.ljust(width) for row in rows), np.uint8).reshape(len(rows), width)
    starts = [Mark(x, y, table.at(y, x)) for y, x in np.argwhere(values == START)[:MOST_STARTS].tolist()]
    goals = [Mark(x, y, f"line {rows[y].line.number}") for y, x in np.argwhere(values == GOAL).tolist()]
    source = f"a matrix in which {wall} is a wall"
    return Chart((values == WALL) | (values == wall_value), "tile", source, starts, goals)


class Table:
    """The rows of values in a file, without its titles, headers and row numbers."""

    def __init__(self, data: bytes, floor: int) -> None:
        lines = [line for line in _unwrapped(split_lines(data)) if line.text.strip(" ")]
        self.separator = _separator(lines[:SAMPLED_LINES])
        self.skipped = 0
        """How many fields come before the maze in each line."""
        rows = [Row(line, self._values(line.text)) for line in lines]
        width = Counter(len(row.values) for row in rows if _is_mostly_values(row)).most_common(1)
        places = [index for index, row in enumerate(rows) if width and not self._is_caption(row, width[0][0], rows)]
        if not places:
            raise InputError(f"{NO_MAZE}; a matrix has rows of 0 and 1")
        rows = rows[places[0] : places[-1] + 1]
        has_floors = any(floor in row.values or FLOOR in row.values for row in rows)
        self.has_empty_floors = not has_floors and any(EMPTY in row.values for row in rows)
        """A spreadsheet may hold nothing but its walls and marks."""
        self.rows = [row for row in rows if row.values or self.has_empty_floors]
        if _counts_up([self.field(y, 0)[0] for y in range(len(self.rows))]):
            self._skip(1)
        self._skip(min((len(values) - len(values.lstrip()) for _, values in self.rows if values), default=0))

    def _skip(self, fields: int) -> None:
        self.skipped += fields
        self.rows = [Row(line, values[fields:]) for line, values in self.rows]

    def _values(self, text: str) -> bytes:
        separator, tight = self.separator, text.strip(" ")
        if separator == PACKED or (not tight[1::2].strip(separator) and separator not in tight[::2]):
            single = text.strip() if separator == PACKED else tight[::2]
            return single.encode("ascii", "replace").translate(VALUE_OF_BYTE).rstrip()
        return bytes(map(_value, self._split(text))).rstrip()

    def _split(self, text: str) -> list[str]:
        if self.separator == PACKED:
            return list(text.strip())
        return text.split(None if self.separator == " " else self.separator)

    def _is_caption(self, row: Row, width: int, rows: list[Row]) -> bool:
        text, is_odd = row.line.text.strip(), len(row.values) != width
        if UNKNOWN in row.values:
            is_damaged_row = _is_mostly_values(row) and 2 * len(row.values) > width
            return not is_damaged_row or _counts_up(self._split(text.strip(self.separator)))
        return not row.values or (is_odd and row is rows[0] and text in (str(width), str(len(rows) - 1)))

    def field(self, y: int, x: int) -> tuple[str, int]:
        """The text of a value and where in its line it begins; past the last value, the end of the line."""
        text = self.rows[y].line.text
        separator = re.escape(self.separator)
        between_separators = f"(?:^|(?<={separator}))[^{separator}]*"
        pattern = {PACKED: r"\S|(?<=\S) ", " ": r"\S+"}.get(self.separator, between_separators)
        if found := next(islice(re.finditer(pattern, text), self.skipped + x, None), None):
            return found[0], found.end() - len(found[0].lstrip())
        return "", len(text.rstrip())

    def at(self, y: int, x: int) -> str:
        return self.rows[y].line.at(self.field(y, x)[1])


def _unwrapped(lines: list[Line]) -> Iterator[Line]:
    """Blanks in place of the quotes of a CSV file, and of the brackets and name of an array in a program."""
    depth = 0
    for number, text, _ in lines:
        opened, closed = (sum(map(text.count, brackets)) for brackets in ("[{", "]}"))
        is_in_array, depth = depth > 0 or opened, max(depth + opened - closed, 0)
        if not is_in_array:
            yield Line(number, text.translate(PUNCTUATION))
            continue
        text = re.sub(r"^[^=]*=[^\[{]*|^\s*[\w.]+(?=\()", lambda name: " " * len(name[0]), text)
        begin = 0
        for end in [*(found.end() for found in ROW_END.finditer(text)), len(text)]:
            if (row := text[begin:end].translate(PUNCTUATION).replace(";", " ")).strip(" ,"):
                yield Line(number, row, begin)
            begin = end


def _separator(lines: list[Line]) -> str:
    """The one that parts the most values."""
    texts = [line.text[:200].strip() for line in lines]

    def values(separator: str) -> int:
        fields = (field for text in texts for field in text.split(None if separator == " " else separator))
        return sum(_value(field) not in (UNKNOWN, EMPTY) and not re.fullmatch(r"\d\d+", field) for field in fields)

    if any(re.search(r"\d,\d+[;\t]\d+,\d+[;\t]", text) for text in texts):  # decimal commas
        return max(";\t", key=values)
    packed = sum(len(text) for text in texts if re.fullmatch(f"[01{STARTS}{GOALS}]{{2,}}", text))
    best = max(",;\t |", key=values)
    return PACKED if packed > values(best) else best


def _is_mostly_values(row: Row) -> bool:
    return bool(row.values) and 2 * row.values.count(UNKNOWN) <= len(row.values) - row.values.count(EMPTY)


def _counts_up(fields: list[str]) -> bool:
    """Whether these are the numbers of rows or columns."""
    texts = [field.strip() for field in fields]
    return len(texts) > 2 and any(texts == [str(first + n) for n in range(len(texts))] for first in (0, 1))
