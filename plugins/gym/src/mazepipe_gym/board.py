"""One episode: where the agent stands, what it holds, and a table of what there is to see in each cell."""

from collections.abc import Mapping
from functools import cache
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

import mazepipe

Place = TypeVar("Place")

COST, AGENT, GOAL, KEY, FIRST_SIDE = range(5)
"""The columns of the table. One for each side follows from `FIRST_SIDE` on."""
WALL, OPEN, WRONG_WAY, FIRST_DOOR = range(4)
"""What a side's column holds. The door of key number n shows as `FIRST_DOOR + n - 1`."""
LARGEST = 255


class Board:
    def __init__(self, maze: mazepipe.Maze, sides: int) -> None:
        if maze.start is None or not maze.goals:
            raise mazepipe.InputError("the maze has no start and goal", suggestion="add the stage `entrances`")
        self.maze, self.rules = maze, maze.rules
        self.cell, self.held = maze.start, frozenset[str]()
        # One more row, which stays blank, stands for every place outside the maze.
        self.rows = _rows_by_open_sides(sides).take(np.frombuffer(maze.open_sides + b"\0", np.uint8), axis=0)
        self.rows[-1] = 0
        if maze.grid.is_masked:
            self.rows[np.asarray(maze.grid.blocked)] = 0
        for cell, side in maze.openings:
            self.rows[cell, FIRST_SIDE + side] = WALL
        for goal in maze.goals:
            self.rows[goal, GOAL] = 1
        if self.rules:
            self._show_rules()
        self._enter(maze.start)

    def move(self, side: int) -> int:
        """Go through that side if the maze and its rules allow it. Returns what the step cost."""
        if self.rows.item(self.cell, FIRST_SIDE + side) != OPEN:
            return 1
        other = self.maze.grid.beyond(self.cell, side)
        assert other is not None
        self.rows[self.cell, AGENT] = 0
        self._enter(other)
        return self.rules.costs.get(other, 1)

    def as_it_stands(self) -> mazepipe.Maze:
        """The maze with its start where the agent is, and without the keys that it holds or their doors."""
        layers = dict(self.maze.layers)
        for name in layers.keys() & {"key", "door"}:
            layer = layers[name]
            layers[name] = type(layer)(cells=self._not_held(layer.cells), passages=self._not_held(layer.passages))
        return self.maze.replace(start=self.cell, solution=None, layers=layers)

    def _not_held(self, names: Mapping[Place, str]) -> dict[Place, str]:
        return {place: name for place, name in names.items() if name not in self.held}

    def _enter(self, cell: int) -> None:
        self.cell = cell
        self.rows[cell, AGENT] = 1
        if cell in self.rules.keys:
            self.held = self.rules.after(cell, self.held)
            self._show_keys()

    def _show_rules(self) -> None:
        costs = self.rules.costs
        self.rows[list(costs), COST] = np.minimum(list(costs.values()), LARGEST)
        for cell, other in self.rules.barred:
            self.rows[cell, self._column_toward(cell, other)] = WRONG_WAY
        self._show_keys()

    def _show_keys(self) -> None:
        """A key is never used up. So a held key and its doors simply vanish, and the table needs no inventory."""
        numbers = {name: number for number, name in enumerate(self.rules.key_names(), 1)}
        for cell, name in self.rules.keys.items():
            self.rows[cell, KEY] = 0 if name in self.held else numbers[name]
        for move, name in self.rules.locks.items():
            if move not in self.rules.barred:
                shown = OPEN if self.rules.allows(*move, self.held) else FIRST_DOOR + numbers[name] - 1
                self.rows[move[0], self._column_toward(*move)] = shown

    def _column_toward(self, cell: int, other: int) -> int:
        grid = self.maze.grid
        return FIRST_SIDE + next(side for side in range(grid.most_sides) if grid.beyond(cell, side) == other)


@cache
def _rows_by_open_sides(sides: int) -> NDArray[np.uint8]:
    """The row of a plain cell, for each value that a byte of `open_sides` can have."""
    rows = np.zeros((256, FIRST_SIDE + sides), np.uint8)
    rows[:, COST] = 1
    rows[:, FIRST_SIDE:] = np.arange(256)[:, None] >> np.arange(sides) & 1
    return rows
