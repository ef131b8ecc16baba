import re
import shutil
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import click

from mazepipe.cli.session import Session, output_option, warn
from mazepipe.drawing.backends.characters import text_size
from mazepipe.engine.api import Given, run_to_files
from mazepipe.engine.report import Report
from mazepipe.errors import InputError, UnmetError
from mazepipe.extension.context import STANDARD_OUTPUT
from mazepipe.model.grid import Grid

Outputs = list[tuple[str, Mapping[str, Any]]]

MOST_TERMINAL_LINES = 300


@click.command("solve")
@click.argument("file")
@click.option("--start", metavar="X,Y", help="Where to start, counted from 0 at the top left.")
@click.option("--goal", "goals", multiple=True, metavar="X,Y", help="Where to go. Repeatable: the nearest wins.")
@click.option("--algorithm", default="bfs", metavar="NAME", help="A solver from `mazepipe list`.")
@click.option("--format", metavar="NAME", help="A loader from `mazepipe list`. By default the file shows which.")
@click.option("--unit", metavar="cell|tile", help="Whether walls lie between cells, or fill tiles.")
@click.option("--wall", metavar="VALUE", help="What a wall is: 1 or 0 in a matrix, dark or light in a picture.")
@output_option
@click.pass_obj
def command(session: Session, /, file: str, algorithm: str, paths: tuple[str, ...], **options: Any) -> None:
    """Solve the maze in a file: text, CSV, a picture, a micromouse or MovingAI map, or a maze document.

    The ends are those given here, else those marked in the file (S; E, F or G), else two gaps in the border.

    \b
    Examples:
      mazepipe solve maze.txt
      mazepipe solve maze.png --start 0,0 --goal 19,19 -o solved.png
    """
    outputs = session.outputs(paths, solution=True)
    given = {name: value for name, value in options.items() if value not in (None, ())}
    try:
        _solve(session, file, given, algorithm, outputs, is_shown=not paths)
    except (InputError, UnmetError) as error:
        is_about_the_route = isinstance(error, UnmetError) or re.search("Give the ends|lies in a wall", str(error))
        if is_about_the_route and "wall" not in given and _suits_wall_0(session, file, given):
            raise type(error)(f"{error}. If 0 is a wall in this matrix, add --wall 0") from None
        raise


def _solve(
    session: Session, file: str, given: Mapping[str, Any], algorithm: str, outputs: Outputs, is_shown: bool
) -> None:
    loaded = _run(session, [{"load": {"path": file, **given}}], [])
    maze, notes = loaded.maze, list(loaded.notes)
    assert maze is not None
    if maze.start is None:
        raise InputError(f"{file}: {'; '.join(notes)}. Give the ends, as in {_example_ends(maze.grid)}")
    if is_shown:
        outputs = _in_terminal(maze.grid, outputs[0][1], notes)
    try:
        report = _run(session, [Given(maze=maze), {"solve": algorithm}], outputs, [Path(file)])
    except UnmetError as error:
        warn(loaded)
        raise UnmetError(f"{file}: {error}") from None
    report.notes = dict.fromkeys([*notes, *report.notes])
    warn(report)


def _suits_wall_0(session: Session, file: str, given: Mapping[str, Any]) -> bool:
    """Whether the file is a matrix that, with 0 for a wall, has a route or a top row that is mostly wall."""
    try:
        maze = _run(session, [{"load": {"path": file, **given, "wall": 0}}], []).maze
        assert maze is not None
        if 2 * sum(cell not in maze.grid for cell in range(maze.grid.width)) <= maze.grid.width:
            _run(session, [Given(maze=maze), "solve"], [])
    except (InputError, UnmetError):
        return False
    return True


def _run(session: Session, stages: list[Any], outputs: Outputs, inputs: Sequence[Path] = ()) -> Report:
    try:
        report = run_to_files({"pipeline": stages}, outputs, 0, session.registry, inputs=inputs)
    except InputError as error:
        raise InputError(_in_words_of_flags(str(error))) from None
    report.seed = None
    return report


def _in_words_of_flags(message: str) -> str:
    """A message about the options of a stage, for someone who wrote no config."""
    message = re.sub(r"(?m)^(\s*)load: ", r"\1", message)
    message = re.sub(r"(?m)^(\s*)(?:load|solve)\.(start|goal|unit|wall|format|algorithm)s?( =)?", r"\1--\2", message)
    message = re.sub(r"(?<=: )unknown option;.*", "applies only to a matrix or a picture", message)
    message = re.sub(r"(--(?:start|goal) .*?: ).*whole number", r"\1should be X,Y, as in 3,0", message)
    message = re.sub(r"; give the (start|goal) too$", r"; give --\1 too", message)
    for stage_words, flag in {"set unit to": "use --unit", "give its format": "give --format"}.items():
        message = message.replace(stage_words, flag)
    return message


def _example_ends(grid: Grid) -> str:
    ends = [next(cell for cell in cells if cell in grid) for cells in (range(grid.size), reversed(range(grid.size)))]
    start, goal = (
        f"{cell % grid.width},{cell // grid.width}" if grid.capabilities.rows_and_columns else cell for cell in ends
    )
    return f"--start {start} --goal {goal}"


def _in_terminal(grid: Grid, options: Mapping[str, Any], notes: list[str]) -> Outputs:
    """The drawing in the best style that fits, or none and a note that says why."""
    if not grid.fits_tiles:
        suffix = "svg" if grid.capabilities.drawable else "json"
        notes.append(f"this maze cannot be drawn as text; add -o solved.{suffix} to see its solution")
        return []
    for style in (options["style"], "lines", "blocks"):
        columns, lines = text_size(grid, style)
        if not sys.stdout.isatty() or (columns <= shutil.get_terminal_size().columns and lines <= MOST_TERMINAL_LINES):
            return [(STANDARD_OUTPUT, {**options, "style": style})]
    notes.append("the maze is too large for this terminal; add -o solved.png, or -o - to print it anyway")
    return []
