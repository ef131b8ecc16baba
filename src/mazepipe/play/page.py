"""The browser game: one file with its style, its script, and each maze as a picture and a graph."""

import html
import json
from collections.abc import Iterable, Iterator
from importlib.resources import files
from string import Template

from mazepipe.drawing.geometry import move_lines
from mazepipe.drawing.layout import lay_out
from mazepipe.drawing.picture import draw
from mazepipe.drawing.scene import Arc
from mazepipe.drawing.style import DEFAULT_CELL_PIXELS, Colors
from mazepipe.extension.context import Plan
from mazepipe.limits import PLAYED_CELLS
from mazepipe.model.maze import Maze

SCRIPTS = ("rules.js", "keys.js", "board.js", "page.js")


def check_playable(plan: Plan) -> None:
    plan.require_ends()
    PLAYED_CELLS.check(plan.grid.size, "the maze", "`mazepipe play` takes a larger square maze.")
    plan.grid.center(plan.grid.cells[0])  # refuses a grid whose plugin is missing


def maze_element(maze: Maze, colors: Colors, name: str = "", solution: bool = False) -> str:
    """All that the script knows of a maze; rules.js describes it."""
    from mazepipe.drawing.backends.svg import path_data, to_svg

    grid, style = maze.grid, colors.as_style(cell_size=DEFAULT_CELL_PIXELS)
    frame, passages, bends = lay_out(grid, style).frame, list(maze.passages()), {}
    for cell, other in passages:
        lines = move_lines(grid, cell, other)
        if len(lines) > 1 or len(lines[0]) > 2 or isinstance(lines[0][-1], Arc):
            bends[f"{cell} {other}"] = path_data(frame.lines(lines))
    centers = [[*map(_short, frame.point(grid.center(cell)))] if cell in grid else 0 for cell in range(grid.size)]
    data = {
        "name": name,
        "showsSolution": solution,
        "start": maze.start,
        "goals": maze.goals,
        "passages": passages,
        "centers": centers,
        "bends": bends,
        "cellSize": frame.scale,
        "picture": to_svg(draw(maze, style)),
    }
    # With no `<` in it, no text can end the element.
    text = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return f'<script type="application/json" class="maze">{text}</script>\n'


def page(title: str, colors: Colors, mazes: Iterable[str]) -> Iterator[str]:
    """The page in pieces, so that the mazes need never be in memory together."""
    before, after = _asset("page.html").split("$mazes\n")
    own = {name: getattr(colors, name) for name in Colors.model_fields}
    yield Template(before).substitute(own, title=html.escape(title), style=_asset("page.css"))
    yield from mazes
    yield Template(after).substitute(script="\n".join(map(_asset, SCRIPTS)))


def _asset(name: str) -> str:
    return (files("mazepipe.play") / name).read_text("utf-8")


def _short(value: float) -> float:
    rounded = round(value, 1)
    return int(rounded) if rounded == int(rounded) else rounded
