"""What every reader makes of its file, and how that becomes a maze."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazepipe.errors import InputError
from mazepipe.model.maze import Maze

if TYPE_CHECKING:
    from mazepipe.extension.registry import Registry

Flags = NDArray[np.bool_]
Numbers = NDArray[np.int64]
Unit = Literal["cell", "tile"]


class Position(NamedTuple):
    """A place in a file: a line and column of text, or a name such as "pixel 3,4"."""

    line: int | None = None
    column: int | None = None
    name: str = ""

    def __str__(self) -> str:
        return self.name or f"line {self.line}, column {self.column}"

    def error(self, message: str, suggestion: str | None = None) -> InputError:
        message = f"{self.name}: {message}" if self.name else message
        return InputError(message, suggestion=suggestion, line=self.line, column=self.column)


class Mark(NamedTuple):
    """A start or a goal: its tile, and where the file has it."""

    x: int
    y: int
    place: Position


@dataclass(frozen=True)
class WallMap:
    """A maze as tiles. If the unit is `cell`, cell (x, y) is tile (2x+1, 2y+1) and its walls lie around it."""

    walls: Flags
    unit: Unit
    source: str
    """What the file was taken for, to follow "read as"."""
    starts: Sequence[Mark] = ()
    goals: Sequence[Mark] = ()
    notes: Sequence[str] = ()
    """How it was read, where the file could be taken in two ways."""

    def maze(self, registry: Registry) -> Maze:
        """The walls, with no ends."""
        solid = self.walls if self.unit == "tile" else self.walls[1::2, 1::2]
        if solid.all():
            raise InputError("it is all wall, with no floor")
        height, width = solid.shape
        grid = registry.grid("tiles" if self.unit == "tile" else "square", solid.tobytes(), width=width, height=height)
        if self.unit == "tile":
            return Maze(grid=grid, open_sides=grid.table.all_open())
        floor = (~self.walls).view(np.uint8)
        sides = floor[:-1:2, 1::2] | floor[1::2, 2::2] << 1 | floor[2::2, 1::2] << 2 | floor[1::2, :-1:2] << 3
        return Maze(grid=grid, open_sides=np.where(solid, 0, sides).astype(np.uint8).tobytes())

    def cell_of(self, mark: Mark) -> int:
        step = 1 if self.unit == "tile" else 2
        if self.walls[mark.y, mark.x]:
            raise mark.place.error("this end lies in a wall")
        return mark.y // step * (len(self.walls[0]) // step) + mark.x // step


def between_cells(across: Flags, upright: Flags, solid: Flags | None = None) -> Flags:
    """The tiles of a wall map of cells, from the walls above and below its cells and those to their left and right."""
    walls = np.ones((2 * upright.shape[0] + 1, 2 * across.shape[1] + 1), bool)
    walls[::2, 1::2], walls[1::2, ::2], walls[1::2, 1::2] = across, upright, False if solid is None else solid
    return walls


def cell_mark(x: int, y: int, walls: Flags, place: Position) -> Mark:
    """A mark in a cell of a wall map of cells. One in a gap of the border belongs to the cell inside."""
    rows, columns = walls.shape
    return Mark(min(max(2 * x + 1, 1), columns - 2), min(max(2 * y + 1, 1), rows - 2), place)


def first_of(flags: Flags) -> tuple[int, int] | None:
    """The row and column of the first flag that is set, in reading order."""
    return divmod(int(flags.argmax()), flags.shape[1]) if flags.any() else None


def bounds(flags: Flags) -> tuple[slice, slice]:
    """The rows and columns of the smallest box around the flags, of which one at least must be set."""
    rows, columns = np.flatnonzero(flags.any(axis=1)), np.flatnonzero(flags.any(axis=0))
    return slice(int(rows[0]), int(rows[-1]) + 1), slice(int(columns[0]), int(columns[-1]) + 1)
