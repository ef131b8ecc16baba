"""The browser game: one file with its style, its script, and each maze as a picture and a graph."""

import hashlib
import html
import json
from collections.abc import Iterable, Iterator
from importlib.resources import files
from string import Template

from mazepipe.drawing.geometry import beyond, move_lines
from mazepipe.drawing.layout import draw, lay_out
from mazepipe.drawing.look import DEFAULT_CELL_PIXELS, WHITE, Look, PictureOptions
from mazepipe.drawing.scene import Arc, Frame
from mazepipe.drawing.units import Measure
from mazepipe.extension.context import Plan
from mazepipe.extension.themes import Themed
from mazepipe.limits import PLAYED_CELLS
from mazepipe.model.maze import Maze
from mazepipe.model.rules import Rules
from mazepipe.model.stairs import flights, way_of

SCRIPTS = ("search", "rules", "progress", "keys", "view", "board", "tokens", "gestures", "pointer", "advice", "page")
DARK, LIGHT = "#1b1e24", "#f4f5f7"


def _options(look: Look) -> PictureOptions:
    return look.as_options(PictureOptions, cell_size=Measure(DEFAULT_CELL_PIXELS))


def check_playable(plan: Plan, look: Look) -> None:
    plan.require_ends()
    PLAYED_CELLS.check(plan.grid.size, "the maze", "`mazepipe play` takes a larger square maze.")
    lay_out(plan.grid, _options(look))


def maze_element(maze: Maze, look: Themed, name: str = "", solution: bool = False) -> str:
    """All that the script knows of a maze; rules.js describes it."""
    from mazepipe.drawing.backends.svg import path_data, to_svg

    grid, options = maze.grid, _options(look)
    figure = look.model_copy(update={"min_text": None}).figure(maze)  # the player zooms, so no text has one size
    frame, passages, bends = lay_out(grid, options, bounds=figure.bounds).frame, list(maze.passages()), {}
    for cell, other in passages:
        lines = move_lines(grid, cell, other)
        if len(lines) != 1 or len(lines[0]) > 2 or isinstance(lines[0][-1], Arc):
            bends[f"{cell} {other}"] = path_data(frame.lines(lines))
    centers = [[*map(_short, frame.point(grid.center(cell)))] if cell in grid else 0 for cell in range(grid.size)]
    puzzle = {"start": maze.start, "goals": maze.goals, "passages": passages, **_rules(maze.rules)}
    data = {
        **puzzle,
        "id": hashlib.blake2b(json.dumps(puzzle).encode(), digest_size=8).hexdigest(),
        "name": name,
        "showsSolution": solution,
        "centers": centers,
        "bends": bends,
        **_leaps(maze, frame),
        "cellSize": DEFAULT_CELL_PIXELS,
        "picture": to_svg(draw(figure, options)),
    }
    # With no `<` in it, no text can end the element.
    text = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return f'<script type="application/json" class="maze">{text}</script>\n'


def _rules(rules: Rules) -> dict[str, object]:
    locks = [(*move, key) for move, key in rules.locks.items()]
    rows = {"keys": rules.keys.items(), "locks": locks, "barred": rules.barred, "costs": rules.costs.items()}
    return {name: sorted(each) for name, each in rows.items()}


def _leaps(maze: Maze, frame: Frame) -> dict[str, object]:
    """The moves that end somewhere else on the page."""
    grid, table = maze.grid, maze.grid.table
    seams = [
        (cell, table.neighbor(cell, side), [*map(_short, frame.point(beyond(grid, cell, side, 0.5)))])
        for cell, side in sorted(grid.seams)
        if maze.open_sides[cell] >> side & 1
    ]
    stairs = [(*move, way_of(grid, *move)) for flight in flights(maze) for move in (flight, flight[::-1])]
    return {"seams": seams, "stairs": stairs}


def page(title: str, look: Look, mazes: Iterable[str]) -> Iterator[str]:
    """The page in pieces, so that the mazes need never be in memory together."""
    before, after = _asset("page.html").split("$mazes\n")
    paper = look.backdrop or (WHITE if look.floor_color or _is_dark(look.wall_color) else DARK)
    colors = {"paper": paper, "ink": LIGHT if _is_dark(paper) else DARK, "route": look.solution_color}
    heading = {"title": html.escape(title), "letters": len(title)}
    yield Template(before).substitute(colors, goal=look.goal_color, style=_asset("page.css"), **heading)
    yield from mazes
    yield Template(after).substitute(script="\n".join(_asset(f"{name}.js") for name in SCRIPTS))


def _is_dark(color: str) -> bool:
    red, green, blue = bytes.fromhex(color[1:])
    return 0.3 * red + 0.59 * green + 0.11 * blue < 128


def _asset(name: str) -> str:
    return (files("mazepipe.play") / name).read_text("utf-8")


def _short(value: float) -> float:
    rounded = round(value, 1)
    return int(rounded) if rounded == int(rounded) else rounded
