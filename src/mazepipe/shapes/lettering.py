"""Lines of text as filled letters, each in a color of its own."""

from collections.abc import Iterator
from itertools import cycle
from typing import Any

from fontTools.pens.basePen import BasePen

from mazepipe.drawing.scene import Curve, Fill, Frame, Step
from mazepipe.drawing.typeface import EM, Letter, Typeface
from mazepipe.model.lattice import Point

COLORS = "#f0483e", "#2a8fe8", "#f5a300", "#9b59d6", "#2fae4f"


def lettering(text: str, typeface: Typeface, spacing: float, kerned: bool) -> list[Fill]:
    """The lines centered under each other. `spacing` is added between letters and lines, as a share of their size."""
    fills, colors = [], cycle(COLORS)
    for row, line in enumerate(text.split("\n")):
        placed, width = [], 0.0
        for part in [line] if kerned else line:
            shaped = typeface.shape(part, False)
            for letter, x in shaped.letters:
                placed.append((letter, width + x))
                width += spacing * EM * _stands_alone(letter)
            width += shaped.width
        for letter, x in placed:
            if outlines := [*_outlines(letter)]:
                frame = Frame(1, x - width / 2, row * (1 + spacing) * EM)
                fills.append(Fill("art", frame.lines(outlines), next(colors)))
    return fills


def _stands_alone(letter: Letter) -> bool:
    """From Arabic to Tibetan, the letters of a word are joined."""
    return not "\u0600" <= letter.text[:1] <= "\u0fff"


def _outlines(letter: Letter) -> Iterator[list[Step]]:
    letter.draw(pen := _LinePen())
    return (line for line in pen.lines if len(line) > 1)


class _LinePen(BasePen):  # type: ignore[misc]
    """Collects a letter's outlines, with y down. fontTools gives a pen these method names to override."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[list[Step]] = []

    def _moveTo(self, point: Any) -> None:
        self.lines.append([_flipped(point)])

    def _lineTo(self, point: Any) -> None:
        self.lines[-1].append(_flipped(point))

    def _curveToOne(self, first: Any, second: Any, end: Any) -> None:
        self.lines[-1].append(Curve(*_flipped(end), _flipped(first), _flipped(second)))


def _flipped(point: Point) -> Point:
    return point[0], -point[1]
