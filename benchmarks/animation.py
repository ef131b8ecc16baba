"""The animation's time and size, and how soon the terminal game answers a key."""

import tempfile
from pathlib import Path

from measuring import MAZEPIPE, Row, best_of, print_table, whole_process

import mazepipe
from mazepipe.play.rules import Game
from mazepipe.play.screen import Round, Screen


def rows() -> list[Row]:
    return [*map(_animation, ("backtracker", "kruskal", "wilson", "aldous_broder")), _key_press()]


def _animation(algorithm: str) -> Row:
    with tempfile.TemporaryDirectory() as folder:
        gif = Path(folder, "maze.gif")
        command = [*MAZEPIPE, "make", "--size", 40, "--algorithm", algorithm, "--seed", 1, "-o", gif]
        seconds, megabytes = whole_process(command).seconds, gif.stat().st_size / 1e6
    work, met = f"GIF of 40x40, {algorithm}, whole command", seconds < 3 and megabytes < 1
    return Row(work, "3 s, 1 MB", f"{seconds:.2f} s, {megabytes:.2f} MB", met)


def _key_press() -> Row:
    screen = Screen(Round(Game(mazepipe.make(1000, seed=1)), ""), new_round=lambda size: NotImplemented)
    screen.press("!")

    def four_keys() -> None:
        for key in "dsaw":
            screen.press(key)
            screen.lines((120, 40))

    seconds = best_of(5, four_keys) / 4
    work = "A key and its redraw, 1000x1000 in a 120x40 window"
    return Row(work, "33 ms, a held key's repeat", f"{seconds * 1000:.1f} ms", seconds < 0.033)


if __name__ == "__main__":
    print_table(rows())
