"""One run's book: its puzzles in order, and the pages that they are on."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable

from mazepipe.book.figure import PageFigure, Puzzle
from mazepipe.book.fitting import Fitted, Word, fit_plain, fit_puzzle
from mazepipe.book.options import BookOptions, one_line
from mazepipe.book.pagination import Kind, Page, paginate
from mazepipe.book.sheet import LEVELS, Sheet, Slot
from mazepipe.extension.context import Context


class Edition:
    def __init__(self, options: BookOptions, puzzles: Iterable[Puzzle]) -> None:
        made = list(puzzles)
        counts = Counter(puzzle.set_name for puzzle in made)
        chapters = {name: number for number, name in enumerate(counts)}
        made.sort(key=lambda puzzle: (chapters[puzzle.set_name], puzzle.difficulty))
        self.options = options
        self.puzzles = dict(enumerate(made, 1))
        self.pages = paginate(options, counts)
        self.typeface = options.typeface()
        self.sheet = Sheet(options, self.typeface, len(self.pages))
        self.puzzle_page, self.answer_page = self._pages_by_puzzle("puzzles"), self._pages_by_puzzle("answers")
        self._is_one_unnamed_set = list(counts) == [Context.set_name]
        self._difficulties = sorted(puzzle.difficulty for puzzle in made)
        self._fitted: dict[tuple[int, Kind], Fitted] = {}

    def _pages_by_puzzle(self, kind: Kind) -> dict[int, int]:
        return {number: page.number for page in self.pages if page.kind == kind for number in page.puzzles}

    def chapter_name(self, set_name: str) -> str:
        return one_line(self.options.title if self._is_one_unnamed_set else set_name)

    def level(self, number: int) -> int:
        """From 1 for the easiest fifth of this book's puzzles, to 5 for the hardest."""
        easier = bisect_left(self._difficulties, self.puzzles[number].difficulty)
        return 1 + LEVELS * easier // len(self.puzzles)

    def fitted(self, number: int, page: Page, slot: Slot, figure: PageFigure) -> Fitted:
        """Where a puzzle or its answer lies in its slot. The print checks and the page both ask, and it is slow."""
        if (number, page.kind) not in self._fitted:
            self._fitted[number, page.kind] = _fit(self.sheet, page, slot, figure)
        return self._fitted[number, page.kind]


def _fit(sheet: Sheet, page: Page, slot: Slot, figure: PageFigure) -> Fitted:
    if page.kind == "answers":
        return fit_plain(figure, slot.room, sheet.thinnest, at_top=not slot.is_alone)
    style = sheet.setter.style(12 if sheet.options.puzzles_per_page <= 2 else 9, bold=True)
    style = style._replace(color=sheet.options.wall_color) if figure.has_panel else style
    words = (Word(text, sheet.setter.width(text, style), style) for text in (sheet.labels.start, sheet.labels.finish))
    return fit_puzzle(figure, slot.room, sheet.thinnest, *words, at_top=not slot.is_alone)
