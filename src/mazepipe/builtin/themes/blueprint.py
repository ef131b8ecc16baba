import math
from collections.abc import Iterator
from typing import ClassVar

from mazepipe import Box, Figure, PageDesign, Stroke, Theme, mix

Segment = list[tuple[float, float]]


class Blueprint(Theme):
    """An architect's plan: white lines on blue graph paper, in a frame."""

    name = "blueprint"
    look: ClassVar = {
        "wall_width": "11%",
        "solution_width": "28%",
        "usual_cell_size": 32,
        "background": "#123a78",
        "floor_color": "#1a4a92",
        "wall_color": "#ffffff",
        "solution_color": "#ffa41f",
        "start_color": "#7be8c8",
        "goal_color": "#ffe566",
        "shade_color": "#3fa9e8",
    }
    design = PageDesign(heading_font="heavy", frame="line", accent_colors=["#123a78"], cover_accent_color="#ffa41f")

    def decorate(self, figure: Figure) -> Figure:
        look, maze = figure.look, Box(*figure.maze.grid.bounds)
        unit = max(1, round(max(maze.width, maze.height) / 16))  # so that a large maze has no finer paper
        sheet, paper = figure.bounds.grown(unit * 1.25), look.backdrop or look.floor
        faint, pale = (mix(paper, look.wall_color, share) for share in (0.13, 0.65))
        border = [*sheet.outline, *sheet.outline[:2]]
        shapes = [
            Stroke("graph-paper", [*_rules(sheet, unit / 2)], faint, unit * 0.025, rounded=False),
            Stroke("dimensions", [*_dimensions(maze, figure.bounds.grown(unit * 0.7), unit / 6)], pale, unit * 0.035),
            Stroke("frame", [border], pale, unit * 0.06, rounded=False),
        ]
        return figure.adding(behind=shapes, bounds=sheet.grown(unit * 0.03))


def _rules(box: Box, pitch: float) -> Iterator[Segment]:
    for step in range(math.ceil(box.left / pitch), math.floor(box.right / pitch) + 1):
        yield [(step * pitch, box.top), (step * pitch, box.bottom)]
    for step in range(math.ceil(box.top / pitch), math.floor(box.bottom / pitch) + 1):
        yield [(box.left, step * pitch), (box.right, step * pitch)]


def _dimensions(maze: Box, around: Box, tick: float) -> Iterator[Segment]:
    """Lines that measure the maze's width and height, with a slash at each end."""
    across, down = (
        [(maze.left, around.top), (maze.right, around.top)],
        [(around.left, maze.top), (around.left, maze.bottom)],
    )
    yield from (across, down)
    yield from ([(x - tick, y + tick), (x + tick, y - tick)] for x, y in across + down)
    yield from ([(x, y - tick), (x, y + tick)] for x, y in across)
    yield from ([(x - tick, y), (x + tick, y)] for x, y in down)
