import sys
from pathlib import Path

import click

from mazepipe.cli.session import Session, parse_size, say, seed_option, theme_option, warn
from mazepipe.errors import InputError


@click.command("play")
@click.argument("file", required=False, type=Path, metavar="[CONFIG | MAZE_FILE]")
@click.option("--size", callback=parse_size, metavar="WxH", help="Cells. Default: as many as fit the window.")
@seed_option
@theme_option
@click.pass_obj
def command(
    session: Session, file: Path | None, size: tuple[int, int] | None, seed: int | None, theme: str | None
) -> None:
    """Walk through a maze in the terminal: a new one, a config's first, or the one in a file.

    \b
    Examples:
      mazepipe play
      mazepipe play --size 60x40 --seed 7
      mazepipe play out/classic/maze.json
    """
    from mazepipe.engine.mazes_to_play import Rounds
    from mazepipe.extension.themes import Theme
    from mazepipe.play.screen import Screen
    from mazepipe.play.terminal import play, window_size

    if file and size:
        raise InputError(f"--size is for a new maze, and {file} has a size of its own; leave one of them out")
    rounds = Rounds(session.registry, seed)
    look = session.registry.find(Theme, theme)() if theme else None
    first = rounds.from_file(file) if file else None
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise InputError("play needs a terminal; to play in a browser, use `mazepipe make -o maze.html`")
    screen = Screen(first or rounds.new(size or Screen.fitting_maze(window_size())), rounds.new)
    try:
        play(screen, look or rounds.theme)
    finally:
        warn(screen.title)  # with its seed, so that the maze can be played again
    if screen.game.is_won:
        say(screen.game.result())
