"""The rules of the game. Nothing here reads a key or draws."""

import time
from collections.abc import Callable

from mazepipe.errors import InputError, UnmetError
from mazepipe.kernels import searching
from mazepipe.kernels.trace import Trace
from mazepipe.model.maze import Maze
from mazepipe.text import counted

HINT_STEPS = 6


class Game:
    """One player in one maze. The clock runs from the first move to the last."""

    def __init__(self, maze: Maze, now: Callable[[], float] = time.monotonic) -> None:
        if maze.start is None:
            raise InputError("the maze has no start and goal")
        search = searching.Search(maze.grid.table, maze.open_sides, maze.start, maze.goals, Trace())
        if (route := searching.breadth_first(search)) is None:
            raise UnmetError("the maze cannot be won: there is no route from the start to a goal")
        self.maze = maze
        self.shortest_route = route
        self._steps_left = searching.distances(maze.grid.table, maze.open_sides, maze.goals)
        self._now = now
        self.restart()

    def restart(self) -> None:
        self.trail = self.shortest_route[:1]
        """Every cell that the player has stood on, in order."""
        self._first_move = self._last_move = 0.0

    @property
    def position(self) -> int:
        return self.trail[-1]

    @property
    def moves(self) -> int:
        return len(self.trail) - 1

    @property
    def is_won(self) -> bool:
        return self._steps_left[self.position] == 0

    def move(self, side: int) -> bool:
        """Leave the cell by that side, unless a wall or the border is in the way or the game is over."""
        ahead = self.maze.grid.table.neighbor(self.position, side)
        if self.is_won or ahead not in self.maze.exits(self.position):
            return False
        self._last_move = self._now()
        if not self.moves:
            self._first_move = self._last_move
        self.trail.append(ahead)
        return True

    def hint(self) -> list[int]:
        """The player's cell and the next few on a shortest way to a goal."""
        way = [self.position]
        for _ in range(min(HINT_STEPS, self._steps_left[self.position])):
            way.append(min(self.maze.exits(way[-1]), key=self._steps_left.__getitem__))
        return way

    def clock(self) -> str:
        until = self._now() if self.moves and not self.is_won else self._last_move
        minutes, seconds = divmod(int(until - self._first_move), 60)
        return f"{minutes}:{seconds:02}"

    def result(self) -> str:
        shortest = len(self.shortest_route) - 1
        return f"Solved in {self.clock()} with {counted(self.moves, 'move')}; the shortest route is {shortest:,}."
