import unicodedata
from collections.abc import Iterator, Sequence
from typing import Self

from pydantic import Field, model_validator

from mazepipe import Context, Maze, Plan, Rejected, Rng, Stage
from mazepipe.builtin.layers.label import Label

MOST_NUMBERS = 20
WIDEST_DECOY_GAP = 4
LATIN = "AAABCDDEEEEFGHHIIIKLLMNNNOOOPRRRSSSTTTUUVWY"
"""Wrong letters come about as often as right ones do in words."""


class Labels(Stage):
    """Write a word, a sentence or a counting sequence along the solution, and wrong ones along the false paths."""

    name = "labels"
    main_option = "word"
    word: str | None = Field(None, description="A word or a sentence. Each letter gets a cell, and spaces get none.")
    count_by: int | None = Field(None, ge=1, le=10_000, description="Count in steps of this, as in 3, 6, 9.")
    first: int | None = Field(None, ge=0, le=1_000_000, description="The first number. By default it is `count_by`.")
    numbers: int | None = Field(
        None,
        ge=1,
        le=10_000,
        description=f"How many numbers there are. By default as many as fit, up to {MOST_NUMBERS}.",
    )
    decoys: bool = Field(True, description="Put wrong letters or numbers on the false paths.")

    @model_validator(mode="after")
    def _a_word_or_a_count(self) -> Self:
        if (self.word is None) == (self.count_by is None):
            raise ValueError("give either word or count_by")
        if self.word is not None and (self.first is not None or self.numbers is not None):
            raise ValueError("first and numbers go with count_by, not with word")
        if self.word is not None and not _letters(self.word):
            raise ValueError("the word has no letters")
        return self

    def check(self, plan: Plan) -> None:
        plan.require_ends()
        plan.add_layers(Label)

    def run(self, maze: Maze, context: Context) -> Maze:
        if (walk := maze.solution or maze.cheapest_walk()) is None:
            raise Rejected("the maze had no route")
        route = list(dict.fromkeys(walk))
        free = [cell for cell in route[1:-1] if cell not in maze.rules.keys]  # the ends have their marks
        right = self._sequence(room=len(free))
        if len(right) > len(free):
            wanted = f"the {len(right)} {'letters of the word' if self.word else 'numbers'}"
            raise Rejected(f"the route had too few cells for {wanted}", len(free), len(right) - len(free))
        labels = {free[(2 * place + 1) * len(free) // (2 * len(right))]: text for place, text in enumerate(right)}
        if self.decoys:
            gap = min(len(free) // len(right), WIDEST_DECOY_GAP)
            labels |= {
                cell: self._wrong(right, due, context.rng) for cell, due in _decoy_places(maze, route, labels, gap)
            }
        return maze.with_layers(Label(cells=labels))

    def _sequence(self, room: int) -> list[str]:
        if self.count_by is None:
            return _letters(self.word or "")
        first = self.count_by if self.first is None else self.first
        count = self.numbers or max(2, min(room, MOST_NUMBERS))
        return [str(first + place * self.count_by) for place in range(count)]

    def _wrong(self, right: Sequence[str], due: int, rng: Rng) -> str:
        """Something that could stand where `right[due]` is expected, but is not it."""
        expected = right[min(due, len(right) - 1)]
        if self.count_by is not None:
            near = range(max(0, int(expected) - max(self.count_by, 4)), int(expected) + max(self.count_by, 4) + 1)
            # A number from the sequence would make a child think that they had found their way again.
            wrong = [number for number in near if (number - int(expected)) % self.count_by or self.count_by == 1]
            return str(rng.choice([number for number in wrong if abs(number - int(expected)) > (self.count_by == 1)]))
        alphabet = LATIN.lower() if expected.islower() else LATIN
        own = [letter for letter in right if letter != expected and letter[0].isalnum()]
        is_latin = any(letter.isascii() and letter.isalpha() for letter in right)
        return rng.choice([*own, *(alphabet.replace(expected, "") if is_latin or not own else ())])


def _letters(word: str) -> list[str]:
    """The characters that take up room, each with its accents and vowel signs."""
    letters: list[str] = []
    for char in unicodedata.normalize("NFC", word):
        if letters and unicodedata.category(char).startswith("M"):
            letters[-1] += char
        elif char.isprintable() and not char.isspace():
            letters.append(char)
    return letters


def _decoy_places(maze: Maze, route: list[int], labels: dict[int, str], gap: int) -> Iterator[tuple[int, int]]:
    """Cells on the false paths, `gap` steps apart, each with how many labels a walker passed on the route."""
    passed, queue = 0, []
    for cell in route:
        passed += cell in labels
        queue.append((cell, passed, gap // 2))
    reached = set(route)
    for cell, due, since_label in queue:
        for other in maze.exits(cell):
            if other not in reached:
                reached.add(other)
                is_due = since_label + 1 >= gap and other not in maze.goals and other not in maze.rules.keys
                queue.append((other, due, 0 if is_due else since_label + 1))
                if is_due:
                    yield other, due
