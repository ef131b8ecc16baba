"""One run's book: its puzzles in order, what stands beside each, and the pages that they are on."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence

from mazepipe.book.figure import PageFigure
from mazepipe.book.fitting import Fitted, Word, fit_plain, fit_puzzle
from mazepipe.book.layouts import layout_of
from mazepipe.book.layouts.classic import Slot
from mazepipe.book.options import LEVELS, BookOptions
from mazepipe.book.pagination import Kind, Page, answer_pages, paginate
from mazepipe.book.puzzle import Puzzle
from mazepipe.book.sheet import Sheet
from mazepipe.book.wording import one_line
from mazepipe.drawing.art.picture import Art
from mazepipe.extension.context import Context

WRONG_TURNS_FROM_LEVEL_TWO = (3, 10, 20, 40)
"""The fewest wrong turns at each level above the first. Books of different years must agree, so these never change."""


class Edition:
    def __init__(self, options: BookOptions, puzzles: Iterable[Puzzle]) -> None:
        self.options, made = options, list(puzzles)
        counts = Counter(puzzle.chapter for puzzle in made)
        chapters = {name: number for number, name in enumerate(counts)}
        made.sort(key=lambda puzzle: (chapters[puzzle.chapter], self._rank(puzzle)))
        self.puzzles = dict(enumerate(made, 1))
        self.names = dict(enumerate(options.name_list(), 1))
        self.pages = paginate(options, counts)
        self.answer_booklet = answer_pages(options, len(made)) if options.answers == "separate" else []
        self.typeface = options.typeface()
        self.sheet = Sheet(options, self.typeface, len(self.pages))
        self.layout = layout_of(self.sheet)
        self.puzzle_page, self.answer_page = self._pages_by_puzzle("puzzles"), self._pages_by_puzzle("answers")
        self._is_one_unnamed_set = list(counts) == [Context.set_name]
        self._difficulties = sorted(puzzle.difficulty for puzzle in made)
        self._fitted: dict[tuple[int, Kind], Fitted] = {}

    def _rank(self, puzzle: Puzzle) -> tuple[int, ...]:
        options = self.options
        # Sorted under a class list, the last child in the alphabet would always get the hardest.
        if not (not options.names if options.sort is None else options.sort):
            return ()
        return (puzzle.wrong_turns, puzzle.difficulty) if options.grade_by == "wrong_turns" else (puzzle.difficulty,)

    def _pages_by_puzzle(self, kind: Kind) -> dict[int, int]:
        pages = (*self.pages, *self.answer_booklet)
        return {number: page.number for page in pages if page.kind == kind for number in page.puzzles}

    def chapter_name(self, chapter: str) -> str:
        return one_line(self.options.title if self._is_one_unnamed_set else chapter)

    def level(self, number: int) -> int:
        """From 1 to 5."""
        puzzle = self.puzzles[number]
        if self.options.grade_by == "wrong_turns":
            return 1 + bisect_right(WRONG_TURNS_FROM_LEVEL_TWO, puzzle.wrong_turns)
        return 1 + LEVELS * bisect_left(self._difficulties, puzzle.difficulty) // len(self.puzzles)

    def prompt(self, number: int) -> str:
        """Masks and art from a list go by the same index, so the three stay together when the book is sorted."""
        puzzle = self.puzzles[number]
        prompts = self.options.prompts_of(puzzle.set_name) or [""]
        prompt, (start, goal) = prompts[(puzzle.position - 1) % len(prompts)], puzzle.art_names
        labels = self.options.labels
        return prompt.replace("{start}", start or labels.start).replace("{goal}", goal or labels.finish)

    def showpiece(self, numbers: Sequence[int]) -> PageFigure:
        """One of these with a shape, if any has. It is from their middle, since the first are too simple to look at."""
        middle = len(numbers) // 2
        puzzles = (self.puzzles[number] for number in (*numbers[middle:], *numbers[:middle]))
        return max(puzzles, key=lambda puzzle: puzzle.is_shaped).figure()

    def cast(self, most: int) -> list[Art]:
        """The different pictures at the starts of its puzzles."""
        by_name = {puzzle.art_names[0]: puzzle for puzzle in self.puzzles.values() if puzzle.art_names[0]}
        return [art for puzzle in [*by_name.values()][:most] if (art := puzzle.figure().art[0])]

    def fitted(self, number: int, page: Page, slot: Slot, figure: PageFigure) -> Fitted:
        """Where a puzzle or its answer lies in its slot. The print checks and the page both ask, and it is slow."""
        if (number, page.kind) not in self._fitted:
            self._fitted[number, page.kind] = self._fit(page, slot, figure)
        return self._fitted[number, page.kind]

    def _fit(self, page: Page, slot: Slot, figure: PageFigure) -> Fitted:
        sheet, at_top = self.sheet, not slot.is_alone and not figure.has_panel
        if page.kind == "answers":
            return fit_plain(figure, slot.room, sheet.thinnest, at_top=at_top)
        style = self.layout.sign_style(page)
        style = style._replace(color=self.options.wall_color) if figure.has_panel else style
        texts = sheet.labels.start, sheet.labels.finish
        words = (Word(text, sheet.setter.width(text, style), style) for text in texts)
        return fit_puzzle(figure, slot.room, sheet.thinnest, *words, at_top=at_top)
