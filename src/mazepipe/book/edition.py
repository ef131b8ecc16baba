"""One run's book: its puzzles in order, and the pages that they are on."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable

from mazepipe.book.figure import Puzzle
from mazepipe.book.options import BookOptions, one_line
from mazepipe.book.pagination import Kind, paginate
from mazepipe.book.sheet import LEVELS, Sheet
from mazepipe.drawing.typeface import Typeface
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
        self.typeface = Typeface.load(options.font, options.bold_font)
        self.sheet = Sheet(options, self.typeface, len(self.pages))
        self.puzzle_page, self.answer_page = self._pages_by_puzzle("puzzles"), self._pages_by_puzzle("answers")
        self._is_one_unnamed_set = list(counts) == [Context.set_name]
        self._difficulties = sorted(puzzle.difficulty for puzzle in made)

    def _pages_by_puzzle(self, kind: Kind) -> dict[int, int]:
        return {number: page.number for page in self.pages if page.kind == kind for number in page.puzzles}

    def chapter_name(self, set_name: str) -> str:
        return one_line(self.options.title if self._is_one_unnamed_set else set_name)

    def level(self, number: int) -> int:
        """From 1 for the easiest fifth of this book's puzzles, to 5 for the hardest."""
        easier = bisect_left(self._difficulties, self.puzzles[number].difficulty)
        return 1 + LEVELS * easier // len(self.puzzles)
