"""What a config says about a book."""

import unicodedata
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import AfterValidator, Field

from mazepipe.book.printers import PRINTERS, Printer, PrinterName, PrintLength, StockName, written
from mazepipe.drawing.units import Color, Paper, Width
from mazepipe.extension.themes import Themed
from mazepipe.options import InputPath, Options

if TYPE_CHECKING:
    from mazepipe.drawing.typeface import Typeface

INVISIBLE = dict.fromkeys(map(ord, "\N{SOFT HYPHEN}\N{ZERO WIDTH SPACE}\N{ZERO WIDTH NO-BREAK SPACE}"))


def tidy(text: str) -> str:
    """Text as it is set: accents joined to their letters, single spaces, and no empty lines."""
    lines = unicodedata.normalize("NFC", text).translate(INVISIBLE).replace("\t", " ").splitlines()
    return "\n".join(" ".join(filter(None, line.split(" "))) for line in lines if line.strip())


def one_line(text: str) -> str:
    return tidy(text).replace("\n", " ")


Prose = Annotated[str, AfterValidator(tidy)]
Phrase = Annotated[str, AfterValidator(one_line)]


class Labels(Options):
    """The book's own words. A number follows the first three. The last four make up the standard instructions."""

    puzzle: Phrase = "Maze"
    answer_page: Phrase = "Answer on page"
    page: Phrase = "Page"
    start: Phrase = "Start"
    finish: Phrase = "Finish"
    name: Phrase = "Name"
    instructions: Phrase = "How to play"
    contents: Phrase = "Contents"
    answers: Phrase = "Answers"
    rules: Prose = (
        "Begin at the dot, and draw a line along the paths until you reach the star. Never cross a wall.\n"
        "If you meet a dead end, go back and try another way."
    )
    tunnels: Prose = "Where one path runs under another, go straight on, as you would through a tunnel."
    levels: Prose = "The bars beside a number show how hard that maze is."
    stuck: Prose = "If you are stuck, the answers are at the back."


class BookOptions(Themed):
    # With no theme, a book takes black ink alone.
    start_color: Color = "#000000"
    goal_color: Color = "#000000"
    solution_color: Color = "#8c8c8c"
    solution_width: Width | None = written("45%", "A length, or a share of the space between two walls.")
    title: Prose = "Mazes"
    subtitle: Prose = ""
    author: Prose = ""
    copyright: Prose = Field("", description="The text of a copyright page.")
    instructions: bool | Prose = Field(
        False, union_mode="left_to_right", description="A page on how to play: true, or your own text."
    )
    paper: Paper = written("a4", "a3, a4, a5, letter, legal, or a size such as 8.5x11in.")
    printer: PrinterName | Printer = Field("home", description="Whose rules to hold the book to, or the rules.")
    stock: StockName = Field("white", description="The printer's paper and ink, which set the limits on pages.")
    puzzles_per_page: Literal[1, 2, 4, 6] = 1
    answers_per_page: Literal[1, 4, 6, 9] = 4
    chapter_pages: bool = Field(False, description="Add a contents page, and open each set with a page of its own.")
    blank_backs: bool = Field(False, description="Leave the back of each puzzle page blank, for felt pens.")
    name_line: bool = Field(False, description="Put a line for the solver's name on each puzzle page.")
    min_corridor: PrintLength = written("3mm", "The least space between a puzzle's walls.")
    min_answer_corridor: PrintLength = written("1.2mm", "The least space between an answer's walls.")
    font: InputPath | None = Field(None, description="A .ttf or .otf file. By default Source Sans Pro.")
    bold_font: InputPath | None = Field(None, description="The file for headings. By default the same as `font`.")
    fallback_fonts: list[InputPath] = Field([], description="Fonts for the letters that the others lack.")
    labels: Labels = written({}, "Other words for Maze, Start, Finish and so on, as for another language.")

    @cached_property
    def rules(self) -> Printer:
        return self.printer if isinstance(self.printer, Printer) else Printer.model_validate(PRINTERS[self.printer])

    def instruction_text(self, has_tunnels: bool) -> str:
        if self.instructions is not True:
            return self.instructions or ""
        labels = self.labels
        return tidy(f"{labels.rules} {labels.tunnels * has_tunnels}\n{labels.levels} {labels.stuck}")

    def typeface(self) -> "Typeface":
        from mazepipe.drawing.typeface import Typeface

        return Typeface.load(self.font, self.bold_font, self.fallback_fonts)

    def texts(self) -> Iterator[tuple[str, str]]:
        """Each text that may be printed, after the name of its option."""
        yield from ((name, getattr(self, name)) for name in ("title", "subtitle", "author", "copyright"))
        yield "instructions", self.instruction_text(has_tunnels=True)
        yield from ((f"labels.{name}", text) for name, text in self.labels)
