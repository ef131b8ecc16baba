"""A maze as plain lines, so that a plugin's new format needs no code for any grid."""

from collections.abc import Callable, Sequence

from mazepipe.drawing import geometry
from mazepipe.drawing.center_lines import center_lines
from mazepipe.drawing.scene import Line, flatten
from mazepipe.errors import expect
from mazepipe.model.lattice import Point
from mazepipe.model.maze import Maze

ARC_TOLERANCE = 0.005


def wall_lines(maze: Maze) -> list[list[Point]]:
    """The walls, joined into long lines of (x, y) points in the grid's units. An arc comes as short pieces."""
    return _flat(geometry.wall_lines, maze)


def route_lines(maze: Maze) -> list[list[Point]]:
    """The solution in the same form: no line if there is none, and several if it goes through tunnels."""
    return _flat(geometry.route_lines, maze)


def corridor_lines(maze: Maze) -> list[list[Point]]:
    """The center lines of all the corridors in the same form. They follow each passage once."""
    return _flat(center_lines, maze)


def _flat(lines_of: Callable[[Maze], Sequence[Line]], maze: Maze) -> list[list[Point]]:
    expect("maze", maze, Maze, "a Maze")
    return [flatten(line, ARC_TOLERANCE) for line in lines_of(maze)]
