"""Text with a line for each cell: the CSV files of pyamaze, and the `.num` files of the mms simulator."""

import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from mazepipe.formats.cell_sides import from_sides, is_open_only_at_right
from mazepipe.formats.detection import FIELD, MMS_LINE, PYAMAZE_CELL, PYAMAZE_HEADER
from mazepipe.formats.text.character_table import Line, split_lines, unknown, without_captions
from mazepipe.formats.text.matrix import ONE, ZERO, value_of
from mazepipe.formats.wall_map import Flags, Position, WallMap


class Cell(NamedTuple):
    x: int
    y: int
    flags: list[bool]
    line: int


def read_pyamaze(data: bytes) -> WallMap:
    """Each line has `(row, column)` from 1, and then 1 for each open side, in the order of the header."""
    lines = split_lines(data)
    header = next(filter(None, (PYAMAZE_HEADER.search(line.text) for line in lines)), None)
    order = re.findall("[NESW]", header[1].upper()) if header else list("EWNS")

    def parse(line: Line) -> Cell:
        if not (found := PYAMAZE_CELL.search(line.text)):
            raise line.at(0).error("this line names no cell", 'each line begins with "(row, column)", counted from 1')
        return Cell(int(found[2]) - 1, int(found[1]) - 1, _flags(line, found.end(), bool(header)), line.number)

    cells = [parse(line) for line in _body(lines, PYAMAZE_CELL.search)]
    is_open, numbers = _arranged(cells, lambda x, y: f"({y + 1}, {x + 1})")
    sides = ~is_open[:, :, [order.index(side) for side in "NESW"]]
    return _wall_map(sides, numbers, "a pyamaze file")


def read_mms(data: bytes) -> WallMap:
    """Each line has x and y, with y counted upward, and then 1 for each wall: north, east, south and west."""

    def parse(line: Line) -> Cell:
        if not (found := re.match(r"\W*(\d{1,9})\W+(\d{1,9})\b", line.text)):
            raise line.at(0).error("this line names no cell", "each line begins with x and y")
        return Cell(int(found[1]), int(found[2]), _flags(line, found.end()), line.number)

    cells = [parse(line) for line in _body(split_lines(data), MMS_LINE.match)]
    sides, numbers = _arranged(cells, lambda x, y: f"{x} {y}")
    return _wall_map(sides[::-1], numbers[::-1], "an mms file")


def _wall_map(sides: Flags, numbers: list[list[int]], source: str) -> WallMap:
    if is_open_only_at_right(sides):  # both programs write column by column
        raise Position(max(map(max, numbers)), 1).error("the maze is cut off; its right-hand wall is not whole")
    return from_sides(sides, source, lambda x, y: Position(numbers[y][x], 1))


def _body(lines: list[Line], is_cell: Callable[[str], object]) -> list[Line]:
    return [line for line in without_captions(lines, lambda text: bool(is_cell(text))) if FIELD.search(line.text)]


def _flags(line: Line, begin: int, has_header: bool = False) -> list[bool]:
    """A header shows that the sides come first, and so further columns can be ignored."""
    fields = list(FIELD.finditer(line.text, begin))[: 4 if has_header else None]
    for field in fields:
        if value_of(field[0]) not in (ZERO, ONE):
            raise unknown(line.at(field.start()), field[0], "a side is 0 or 1")
    if len(fields) != 4:
        raise line.at(len(line.text)).error(f"this cell has {len(fields)} sides, and needs 4")
    return [value_of(field[0]) == ONE for field in fields]


def _arranged(cells: list[Cell], name: Callable[[int, int], str]) -> tuple[Flags, list[list[int]]]:
    """The flags and the line of each cell, in rows and columns. Every cell must be there, and only once."""
    at: dict[tuple[int, int], Cell] = {}
    for cell in cells:
        if (first := at.setdefault((cell.x, cell.y), cell)) is not cell:
            raise Position(cell.line, 1).error(f"cell {name(cell.x, cell.y)} is already on line {first.line}")
    width, height = max(cell.x for cell in cells) + 1, max(cell.y for cell in cells) + 1
    if missing := next(((x, y) for x in range(width) for y in range(height) if (x, y) not in at), None):
        raise Position(cells[-1].line, 1).error(f"the maze is cut off or incomplete; cell {name(*missing)} is missing")
    rows = [[at[x, y] for x in range(width)] for y in range(height)]
    return np.array([[cell.flags for cell in row] for row in rows]), [[cell.line for cell in row] for row in rows]
