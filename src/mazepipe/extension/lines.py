"""A maze as plain lines, so that a plugin's new format needs no code for any grid."""

from mazepipe.drawing import geometry
from mazepipe.drawing.center_lines import center_lines
from mazepipe.drawing.scene import flatten
from mazepipe.model.lattice import Point
from mazepipe.model.maze import Maze

ARC_TOLERANCE = 0.005


def wall_lines(maze: Maze) -> list[list[Point]]:
    """The walls, joined into long lines of (x, y) points in the grid's units. An arc comes as short pieces."""
    return [flatten(line, ARC_TOLERANCE) for line in geometry.wall_lines(maze)]


def route_lines(maze: Maze) -> list[list[Point]]:
    """The solution in the same form: no line if there is none, and several if it goes through tunnels."""
    return [flatten(line, ARC_TOLERANCE) for line in geometry.route_lines(maze)]


def corridor_lines(maze: Maze) -> list[list[Point]]:
    """The center lines of all the corridors in the same form. They follow each passage once."""
    return [flatten(line, ARC_TOLERANCE) for line in center_lines(maze)]
