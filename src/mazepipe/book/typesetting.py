"""Text in lines and paragraphs, never smaller than the printer allows."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from mazepipe.drawing.boxes import Box
from mazepipe.drawing.runs import runs_right_to_left
from mazepipe.drawing.scene import Text
from mazepipe.drawing.typeface import Typeface
from mazepipe.errors import UnmetError

BLACK = "#000000"
CAP_HEIGHT = 0.68
SHRINKING = 0.95
IDEOGRAPHS, OPENING, CLOSING = (
    "\u3040-\u30ff\u3400-\u9fff\U00020000-\U0003ffff",
    "（「『《“",
    "、。，．：；！？）」』》”ー々",
)
UNBREAKABLE = re.compile(rf" ?(?:[{OPENING}]*[{IDEOGRAPHS}][{CLOSING}]*|[^ {IDEOGRAPHS}]+)")
"""A word with the space before it. Chinese and Japanese have no spaces, and break after any character."""
Anchor = Literal["start", "middle", "end"]


class Type(NamedTuple):
    """A style of text. Its size is in points."""

    size: float
    bold: bool = False
    color: str = BLACK
    leading: float = 1.4

    def at(self, role: str, text: str, x: float, baseline: float, anchor: Anchor = "start") -> Text:
        return Text(role, text, x, baseline, self.size, self.color, anchor, self.bold)

    def flush(self, role: str, text: str, column: Box, baseline: float) -> Text:
        """Against the side of the column where its script begins."""
        if runs_right_to_left(text):
            return self.at(role, text, column.right, baseline, "end")
        return self.at(role, text, column.left, baseline)


class Block(NamedTuple):
    """Wrapped text: each line, and how far its baseline lies below the top."""

    style: Type
    lines: list[tuple[str, float]]

    @property
    def height(self) -> float:
        return self.lines[-1][1] + self.style.size * 0.3 if self.lines else 0

    def at(self, role: str, x: float, top: float, anchor: Anchor = "start") -> list[Text]:
        return [self.style.at(role, line, x, top + down, anchor) for line, down in self.lines]

    def flush(self, role: str, column: Box, top: float) -> list[Text]:
        return [self.style.flush(role, line, column, top + down) for line, down in self.lines]


class Typesetter:
    def __init__(self, typeface: Typeface, scale: float, smallest: float, color: str) -> None:
        """`scale` fits sizes that were chosen for letter paper to the book's own."""
        self.typeface, self.scale, self.smallest, self.color = typeface, scale, max(smallest, 4), color

    def style(self, size: float, bold: bool = False, color: str = "", leading: float = 1.4) -> Type:
        return Type(max(size * self.scale, self.smallest), bold, color or self.color, leading)

    def width(self, text: str, style: Type) -> float:
        return self.typeface.width(text, style.size, style.bold)

    def smaller(self, style: Type) -> Iterator[Type]:
        """The style, and then ever smaller sizes of it down to the smallest."""
        yield style
        while style.size > self.smallest:
            yield (style := style._replace(size=max(style.size * SHRINKING, self.smallest)))

    def fitting(self, text: str, style: Type, width: float, subject: str) -> Type:
        """The style, made small enough for a line that may be neither broken nor cut."""
        for each in self.smaller(style):
            if self.width(text, each) <= width:
                return each
        raise UnmetError(
            f"{text!r} in {subject} does not fit on its line",
            suggestion="shorten it, put fewer mazes on a page, or choose larger `paper`",
        )

    def boxes(self, texts: Iterable[Text]) -> list[Box]:
        """Around the ink of each text."""
        return [Box.around(ink) for text in texts if (ink := list(self.typeface.ink(text)))]

    def shortened(self, text: str, style: Type, width: float) -> str:
        """The text, with dots for its end if it is wider than that."""
        if self.width(text, style) <= width:
            return text
        letters = _letters(text)
        cuts = ("".join(letters[:count]).rstrip() + "..." for count in range(len(letters) - 1, 0, -1))
        return next((cut for cut in cuts if self.width(cut, style) <= width), "")

    def block(self, text: str, style: Type, room: Box, subject: str, *, heading: bool = False) -> Block:
        """The text, as large as fits the room. A heading that must be broken gets lines of like length."""
        for each in self.smaller(self._unbroken(text, style, room.width) if heading else style):
            lines, down = [], each.size * 0.9
            for paragraph in text.splitlines():
                for line in (self._balanced if heading else self._wrapped)(paragraph, each, room.width):
                    lines.append((_in_direction_of(paragraph, line), down))
                    down += each.size * each.leading
                down += 0 if heading else each.size * 0.6
            if (block := Block(each, lines)).height <= room.height:
                return block
        raise UnmetError(f"{subject} does not fit on its page; shorten it, or choose larger `paper`")

    def _unbroken(self, text: str, style: Type, width: float) -> Type:
        """The style, a little smaller if that keeps each line whole, or much smaller if that keeps each word whole."""
        for pieces, least in ((text.splitlines(), 0.55), (_words(text), 0.45)):
            widest = max((self.width(piece, style) for piece in pieces), default=0)
            for each in self.smaller(style):
                if widest * each.size / style.size <= width and each.size >= style.size * least:
                    return each
        return style

    def _balanced(self, paragraph: str, style: Type, width: float) -> list[str]:
        lines = self._wrapped(paragraph, style, width)
        widest_word = max(self.width(word, style) for word in _words(paragraph))
        while len(lines) > 1 and (width := width * SHRINKING) >= widest_word:
            if len(narrower := self._wrapped(paragraph, style, width)) > len(lines):
                break
            lines = narrower
        return lines

    def _wrapped(self, paragraph: str, style: Type, width: float) -> list[str]:
        lines: list[str] = []
        for piece in UNBREAKABLE.findall(paragraph):
            if lines and self.width(longer := lines[-1] + piece, style) <= width:
                lines[-1] = longer
                continue
            lines.append("")
            for letter in _letters(piece.lstrip(" ")):  # a word wider than the line is broken
                if lines[-1] and self.width(lines[-1] + letter, style) > width:
                    lines.append("")
                lines[-1] += letter
        return lines


def _letters(text: str) -> list[str]:
    """The characters, each with the marks that sit on it."""
    letters: list[str] = []
    for char in text:
        if letters and unicodedata.category(char).startswith("M"):
            letters[-1] += char
        else:
            letters.append(char)
    return letters


def _words(text: str) -> list[str]:
    return [piece.lstrip(" ") for piece in UNBREAKABLE.findall(text.replace("\n", " "))]


def _in_direction_of(paragraph: str, line: str) -> str:
    """A line that begins with a foreign word still runs the way its paragraph does."""
    if (backward := runs_right_to_left(paragraph)) == runs_right_to_left(line):
        return line
    return ("\N{RIGHT-TO-LEFT MARK}" if backward else "\N{LEFT-TO-RIGHT MARK}") + line
