"""What a book keeps of one maze."""

from __future__ import annotations

import copyreg
import io
import pickle
import zlib
from functools import lru_cache
from pathlib import PurePath
from typing import NamedTuple

from mazepipe.book.figure import PageFigure
from mazepipe.drawing.art.choice import NONE, Choice, chosen
from mazepipe.drawing.figure import Figure
from mazepipe.extension.context import Context
from mazepipe.model.grid import Grid


class Puzzle(NamedTuple):
    set_name: str
    chapter: str
    position: int
    """Its index in its set."""
    grid: str
    difficulty: int
    wrong_turns: int
    is_shaped: bool
    """Whether it is round or masked, which makes a better ornament than a rectangle."""
    has_tunnels: bool
    art_names: tuple[str, str]
    """What stands at its start and at its goal, or empty texts."""
    packed_figure: bytes
    """A book's figures are all held at once to be sorted, and as objects they would take fifty times the room."""

    @classmethod
    def of(cls, figure: Figure, context: Context) -> Puzzle:
        grid, stats = figure.maze.grid, figure.maze.stats
        start, goal = chosen(figure.maze, figure.look.start_art, figure.look.goal_art)
        return cls(
            set_name=context.set_name,
            chapter=context.chapter or context.set_name,
            position=context.index,
            grid=str(grid),
            difficulty=stats.difficulty or 0,
            wrong_turns=stats.wrong_turns or 0,
            is_shaped=(grid.is_masked and not figure.proportions.solid) or grid.lattice.arc_center() is not None,
            has_tunnels=bool(grid.crossings),
            art_names=(_name_of(start), _name_of(goal)),
            packed_figure=_packed(PageFigure.of(figure)),
        )

    def figure(self) -> PageFigure:
        figure: PageFigure = pickle.loads(zlib.decompress(self.packed_figure))
        return figure


def _packed(figure: PageFigure) -> bytes:
    """Its grid is pickled apart, so that the puzzles of a set share one again when they are unpacked."""
    pickler = pickle.Pickler(file := io.BytesIO())
    pickler.dispatch_table = copyreg.dispatch_table | {
        Grid: lambda grid: (_shared_grid, (pickle.dumps(grid), type(grid.lattice)))
    }
    pickler.dump(figure)
    return zlib.compress(file.getvalue(), 1)


@lru_cache(maxsize=4)
def _shared_grid(pickled: bytes, kind: type) -> Grid:
    """`kind` tells two classes of one name apart, as when an author defines a grid again in a notebook."""
    grid: Grid = pickle.loads(pickled)
    return grid


def _name_of(art: Choice) -> str:
    name = art if isinstance(art, str) else PurePath(art.given).stem
    return "" if art == NONE else name.replace("_", " ")
