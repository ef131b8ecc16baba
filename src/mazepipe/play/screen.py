"""What each key does, and what the window then shows. Nothing here touches the terminal."""

from __future__ import annotations

import textwrap
from collections import ChainMap
from collections.abc import Callable
from typing import NamedTuple

from mazepipe.errors import InputError
from mazepipe.model.grid import EAST, NORTH, SOUTH, WEST
from mazepipe.play.board import CELL_COLUMNS, CELL_ROWS, Board, Size, Span
from mazepipe.play.rules import Game
from mazepipe.text import counted, printable

MOVES = {
    **dict.fromkeys(("up", "w", "k"), NORTH),
    **dict.fromkeys(("right", "d", "l"), EAST),
    **dict.fromkeys(("down", "s", "j"), SOUTH),
    **dict.fromkeys(("left", "a", "h"), WEST),
}
KEYS = ("arrows/wasd/hjkl move", "? hint", "! solution", "r restart", "n new maze", "q quit")
QUESTION_KEYS = ("enter accept", "esc back to the game", "q quit")
MOST_DIGITS = 8

PLAYER, START, GOAL = Span("●", "bold_red"), Span("S", "bold_green"), Span("G", "bold_blue")
TRAIL, HINT, SOLUTION = Span("·", "bold_red"), Span("◆", "bold_magenta"), Span("•", "green")


class Round(NamedTuple):
    game: Game
    title: str


class SizeQuestion:
    """Asks for rows, and then for columns."""

    def __init__(self, suggested: Size) -> None:
        self._suggested = {"Rows": suggested[1], "Columns": suggested[0]}
        self._answers: list[int] = []
        self._typed = ""

    def press(self, key: str) -> Size | None:
        """The size, once both numbers are in."""
        if key == "enter":
            self._answers.append(int(self._typed or self._asking()[1]))
            self._typed = ""
        elif key in ("backspace", "delete"):
            self._typed = self._typed[:-1]
        elif key.isdecimal():
            self._typed = (self._typed + key).lstrip("0")[:MOST_DIGITS]
        return (self._answers[1], self._answers[0]) if len(self._answers) == 2 else None

    def _asking(self) -> tuple[str, int]:
        return list(self._suggested.items())[len(self._answers)]

    def __str__(self) -> str:
        name, suggested = self._asking()
        return f"{name} of the new maze [{suggested}]: {self._typed}_"


class Screen:
    def __init__(self, first: Round, new_round: Callable[[Size], Round]) -> None:
        self._new_round = new_round
        self._question: SizeQuestion | None = None
        self._complaint = ""
        self._window = 80, 24
        self._begin(first)

    @staticmethod
    def fitting_maze(window: Size) -> Size:
        """The most cells that this window shows without scrolling."""
        columns, rows = window[0], window[1] - 1 - len(_key_lines(KEYS, window[0]))
        return max(2, (columns - 1) // CELL_COLUMNS), max(2, (rows - 1) // CELL_ROWS)

    def _begin(self, round: Round) -> None:
        self.game, self.title = round
        self._board = Board(self.game.maze)
        self._ends = {self._board.tile_of(self.game.position): START}
        self._ends |= {self._board.tile_of(goal): GOAL for goal in self.game.maze.goals}
        self._restart()

    def _restart(self) -> None:
        self.game.restart()
        self._trail: dict[int, Span] = {}
        self._solution: dict[int, Span] = {}
        self._hint: list[int] = []

    def press(self, key: str) -> None:
        """Act on a character, or on a key's name such as `up` or `enter`."""
        self._complaint = ""
        if self._question:
            self._answer(self._question, key)
        elif key in MOVES:
            self._move(MOVES[key])
        elif key == "?":
            self._hint = self.game.hint()
        elif key == "!":
            self._solution = {} if self._solution else self._marked(self.game.shortest_route, SOLUTION)
        elif key == "r":
            self._restart()
        elif key == "n":
            self._question = SizeQuestion(self.fitting_maze(self._window))

    def _move(self, side: int) -> None:
        if self.game.move(side):
            self._trail |= self._marked(self.game.trail[-2:], TRAIL)
            self._hint = self._hint[1:] if self.game.position in self._hint[1:2] else []

    def _answer(self, question: SizeQuestion, key: str) -> None:
        if key == "escape":
            self._question = None
        elif size := question.press(key):
            self._question = None
            try:
                self._begin(self._new_round(size))
            except InputError as error:
                self._complaint = " ".join(str(error).split())

    def _marked(self, cells: list[int], mark: Span) -> dict[int, Span]:
        return dict.fromkeys(self._board.tiles_along(cells), mark)

    def lines(self, window: Size) -> list[list[Span]]:
        """A line for each of the window's rows, each as wide as the window."""
        columns, rows = self._window = window
        text, style = self._message()
        message = textwrap.wrap(text, columns)
        keys = _key_lines(QUESTION_KEYS if self._question else KEYS, columns)
        self._board.follow(self.game.position, (columns, max(1, rows - max(1, len(message)) - len(keys))))
        status = message or textwrap.wrap(self._score(), columns)[:1]
        footer = [[Span(line.ljust(columns), style)] for line in status] + [[Span(key.ljust(columns))] for key in keys]
        player = {self._board.tile_of(self.game.position): PLAYER}
        marks = ChainMap(player, self._ends, self._marked(self._hint, HINT), self._solution, self._trail)
        return (self._board.lines(marks) + footer)[:rows]

    def _message(self) -> Span:
        """What takes the score's place, if anything."""
        if self._question:
            return Span(str(self._question), "bold")
        if self._complaint:
            return Span(self._complaint, "bold_red")
        return Span(self.game.result(), "bold_green") if self.game.is_won else Span("")

    def _score(self) -> str:
        parts = self.game.clock(), counted(self.game.moves, "move"), self._bearing(), printable(self.title)
        return "   ".join(filter(None, parts))

    def _bearing(self) -> str:
        """Where the goal lies, while it is out of sight."""
        goal, width = self.game.shortest_route[-1], self.game.maze.grid.width
        if self._board.shows(goal):
            return ""
        (y, x), (goal_y, goal_x) = divmod(self.game.position, width), divmod(goal, width)
        ways = {"right": goal_x - x, "left": x - goal_x, "down": goal_y - y, "up": y - goal_y}
        return "goal: " + ", ".join(f"{cells} {way}" for way, cells in ways.items() if cells > 0)


def _key_lines(keys: tuple[str, ...], columns: int) -> list[str]:
    lines = [keys[0]]
    for key in keys[1:]:
        if len(longer := f"{lines[-1]}   {key}") < columns:
            lines[-1] = longer
        else:
            lines.append(key)
    return [line[:columns] for line in lines]
