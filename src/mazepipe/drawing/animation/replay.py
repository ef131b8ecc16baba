"""The steps of a trace, replayed as the moments that an animation shows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from mazepipe.kernels.trace import Trace
from mazepipe.model.maze import Maze

FLOOR, UNCARVED, WORKING, CARVING, SEARCHED, SEARCHING, RULED_OUT = range(7)
"""What a cell is doing. CARVING and SEARCHING each follow the state that they fade to once a frame has shown them."""
CLOSED, OPEN, TUNNEL = range(3)
"""What a side is. TUNNEL is the side of a bridge that a passage runs under."""
SIDES = 8

CARVING_SHARE, SEARCH_SHARE, ROUTE_SHARE = 6, 3, 1

Step = tuple[str, int, int]


class Replay:
    """A maze at one moment. `moments` moves it on, in place."""

    def __init__(self, maze: Maze, trace: Trace, solving_from: int | None, solving: bool) -> None:
        self.maze = maze
        self.cells = bytearray(maze.grid.size)
        self.sides = bytearray(maze.grid.size * SIDES)
        """By cell * SIDES + side."""
        self.route_share = 0.0
        self._trace = trace
        self._carving_steps = len(trace) if solving_from is None else solving_from
        self._search_steps = len(trace) - self._carving_steps if solving else 0
        self.has_route = solving and maze.solution is not None
        self._fresh: set[int] = set()

    @property
    def shows_carving(self) -> bool:
        return self._carving_steps > 0 and not self.maze.grid.capabilities.tile_map

    def takes_passages_away(self) -> bool:
        """Whether some moment may have a passage that the finished maze lacks."""
        return self.shows_carving and any(step[0] == "close" for step in islice(self._trace, self._carving_steps))

    def finished_sides(self) -> bytearray:
        self._show_real_maze()
        return self.sides.copy()

    def moments(self, count: int) -> Iterator[None]:
        """Pause `count` times, the last on the real maze, whatever the trace left out."""
        skipped, actions = self._rewind()
        shares = CARVING_SHARE * bool(actions), SEARCH_SHARE * bool(self._search_steps), ROUTE_SHARE * self.has_route
        carving_frames, search_frames = ((count - 1) * share // max(sum(shares), 1) for share in shares[:2])
        route_frames = count - 1 - carving_frames - search_frames
        steps = iter(self._trace)
        yield from self._carve(islice(steps, skipped, self._carving_steps), actions, carving_frames)
        self._show_real_maze()
        yield from self._paced(islice(steps, self._search_steps), self._search_steps, {}, search_frames, SEARCHED)
        self._fade()
        for frame in range(route_frames):
            self.route_share = self.has_route * (frame + 1) / route_frames
            yield
        self._show_real_maze()
        self.route_share = float(self.has_route)
        yield

    def _rewind(self) -> tuple[int, Counter[str]]:
        """Go back to before the carving. Returns how many steps are shown at once, and a count of the others."""
        grid, actions, leading_opens = self.maze.grid, Counter[str](), 0
        was_open: dict[tuple[int, int], bool] = {}
        for number, (action, cell, other) in enumerate(islice(self._trace, self._carving_steps)):
            actions[action] += 1
            if other >= 0:
                was_open.setdefault((min(cell, other), max(cell, other)), action == "close")
                leading_opens += action == "open" and number == leading_opens
        self._show_real_maze()
        # A generator that raises walls first opens every passage, which is nothing to watch.
        passages = sum(map(int.bit_count, grid.table.all_open())) // 2
        if leading_opens >= passages >= grid.table.usable:
            for cell, other in was_open:
                self._set(cell, other, True)
            return leading_opens, actions - Counter(open=leading_opens)
        if len({cell for pair in was_open for cell in pair}) >= grid.table.usable:
            self.sides[:] = bytes(len(self.sides))
            self.cells[:] = bytes([UNCARVED]) * grid.size
        else:  # a loaded maze, which a stage may have changed
            for pair, is_open in was_open.items():
                self._set(*pair, is_open)
        return 0, actions

    def _carve(self, steps: Iterator[Step], actions: Counter[str], frames: int) -> Iterator[None]:
        # Half the time goes by steps and half by walls, so a random walk that finds nothing new passes quickly.
        walls = actions["open"] + actions["close"]
        extra = actions.total() // max(walls, 1)
        yield from self._paced(steps, actions.total() + walls * extra, {"open": extra, "close": extra}, frames, WORKING)

    def _paced(
        self, steps: Iterator[Step], total: int, extra: dict[str, int], frames: int, marked: int
    ) -> Iterator[None]:
        """Take all the steps, and pause `frames` times at even intervals, first before any step."""
        done = frame = 0
        for action, cell, other in steps:
            if done * frames >= frame * total and frame < frames:
                due = done * frames // total + 1
                yield from [None] * (due - frame)
                frame = due
                self._fade()
            done += 1 + extra.get(action, 0)
            if 0 <= cell < len(self.cells):  # a stage may have put another grid in the traced one's place
                self._take(action, cell, other, marked)
        yield from [None] * (frames - frame)

    def _take(self, action: str, cell: int, other: int, marked: int) -> None:
        cells = self.cells
        if action == "mark":
            cells[cell] = marked + 1
            self._fresh.add(cell)
        elif action == "unmark":
            is_carved = OPEN in self.sides[cell * SIDES : (cell + 1) * SIDES]
            cells[cell] = FLOOR if is_carved else UNCARVED
        elif action == "fill":
            cells[cell] = RULED_OUT
        elif self._set(cell, other, action == "open"):
            for end in (cell, other):
                cells[end] = FLOOR if cells[end] == UNCARVED else cells[end]

    def _fade(self) -> None:
        for cell in self._fresh:
            self.cells[cell] -= self.cells[cell] in (CARVING, SEARCHING)
        self._fresh.clear()

    def _set(self, cell: int, other: int, is_open: bool) -> bool:
        """Open or close a passage. Returns whether the grid has room for one between these cells."""
        grid = self.maze.grid
        if not (0 <= cell < grid.size and 0 <= other < grid.size):
            return False
        side_toward, bridge = grid.whole.side_toward, (cell + other) // 2
        if side_toward(cell, other) >= 0:
            changes = [(cell, other, OPEN), (other, cell, OPEN)]
        elif grid.is_woven and side_toward(bridge, cell) >= 0 and side_toward(bridge, other) >= 0:
            changes = [(cell, bridge, OPEN), (other, bridge, OPEN), (bridge, cell, TUNNEL), (bridge, other, TUNNEL)]
        else:
            return False
        for here, there, state in changes:
            self.sides[here * SIDES + side_toward(here, there)] = state if is_open else CLOSED
        return True

    def _show_real_maze(self) -> None:
        maze = self.maze
        self.cells[:] = bytes(len(self.cells))
        for side in range(SIDES):
            self.sides[side::SIDES] = maze.open_sides.translate(bytes(sides >> side & 1 for sides in range(256)))
        for bridge, horizontal in maze.grid.crossings:
            mouth, across = (maze.grid.whole.neighbor(bridge, side + horizontal) for side in (0, 2))
            self._set(mouth, across, across in maze.exits(mouth))
