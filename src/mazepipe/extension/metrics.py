"""The base class of metrics."""

import math
from abc import abstractmethod
from numbers import Integral, Real
from typing import ClassVar

from mazepipe.errors import InputError, InvalidMazeError, blamed
from mazepipe.extension.plugin import Plugin
from mazepipe.model.maze import Maze


class Metric(Plugin):
    """A number that describes a maze. It shows in the maze's document and in `stats`, and `require` takes it."""

    category = "metric"
    needs_solution: ClassVar[bool] = False
    """Whether it describes the route. It is then None for an unsolved maze, and `measure` is not asked."""

    @abstractmethod
    def measure(self, maze: Maze) -> float | None:
        """A whole or decimal number, or None if this maze has none."""


def measured(metric: Metric, maze: Maze) -> float | None:
    """The metric's value as JSON can hold it."""
    if metric.needs_solution and maze.solution is None:
        return None
    try:
        value = metric.measure(maze)
        return value if value is None or type(value) is int else _plain_number(value)
    except (Exception, SystemExit) as error:
        if isinstance(error, InputError) and not maze.grid.capabilities.drawable:
            return None
        raise blamed(metric.label(), error)  # noqa: B904  (blamed() sets the cause)


def _plain_number(value: object) -> float:
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Real) and math.isfinite(value):
        return float(value)
    raise InvalidMazeError(f"measure() returned {value!r}, not a finite number or None")
