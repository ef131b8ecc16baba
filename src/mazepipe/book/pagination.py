"""Which page holds what. It follows from the numbers of mazes alone, so it is known before any is made."""

from bisect import bisect_left
from collections.abc import Mapping
from typing import Literal, NamedTuple

from mazepipe.book.options import BookOptions
from mazepipe.errors import UnmetError
from mazepipe.limits import PAGES
from mazepipe.text import counted

Kind = Literal["title", "copyright", "instructions", "contents", "chapter", "puzzles", "answers", "blank"]


class Page(NamedTuple):
    number: int
    """Its place in the PDF, from 1, which is also the number printed on it."""
    kind: Kind
    puzzles: range = range(0)
    """The numbers of the puzzles that it shows or answers, or that its chapter holds."""
    set_name: str = ""

    @property
    def is_right_hand(self) -> bool:
        return self.number % 2 == 1


def paginate(options: BookOptions, counts: Mapping[str, int]) -> list[Page]:
    """The pages of a book with these numbers of mazes by set, if its printer takes that many."""
    total, (least, most) = sum(counts.values()), options.rules.page_limits(options.paper, options.stock)
    PAGES.check(total // options.puzzles_per_page, "the book's puzzle section", "Lower `count`.")
    pages = _pages(options, counts)
    if len(pages) < least:
        raise UnmetError(
            f"the book has {counted(len(pages), 'page')}, and the printer needs at least {least}; "
            f"raise `count` to add {counted(_mazes_lacking(options, counts, least), 'maze')}, "
            "put fewer puzzles or answers on a page, or set `blank_backs: true`"
        )
    if most and len(pages) > most:
        raise UnmetError(
            f"the book has {counted(len(pages), 'page')}, and on {options.paper} paper of the stock `{options.stock}` "
            f"the printer takes at most {most}; lower `count`, or put more puzzles or answers on a page"
        )
    PAGES.check(len(pages), "the book", "Lower `count`, or put more puzzles or answers on a page.")
    return pages


def _pages(options: BookOptions, counts: Mapping[str, int]) -> list[Page]:
    pages: list[Page] = []
    bound = options.rules.bound

    def add(kind: Kind, puzzles: range = range(0), set_name: str = "", *, on_the_right: bool = False) -> None:
        if on_the_right and len(pages) % 2:
            add("blank")
        pages.append(Page(len(pages) + 1, kind, puzzles, set_name))

    add("title")
    if options.copyright:
        add("copyright")
    if options.chapter_pages:
        add("contents", on_the_right=bound)
    if options.instructions:
        add("instructions", on_the_right=bound and len(pages) == 1)
    last = 0
    for name, count in counts.items():
        chapter = range(last + 1, last + count + 1)
        if options.chapter_pages:
            add("chapter", chapter, name, on_the_right=bound or options.blank_backs)
        for puzzles in _in_groups(chapter, options.puzzles_per_page):
            add("puzzles", puzzles, name, on_the_right=options.blank_backs or (bound and len(pages) == 1))
        last += count
    for puzzles in _in_groups(range(1, last + 1), options.answers_per_page):
        add("answers", puzzles, on_the_right=(bound or options.blank_backs) and puzzles[0] == 1)
    if bound and len(pages) % 2:
        add("blank")
    return pages


def _in_groups(numbers: range, size: int) -> list[range]:
    return [numbers[first : first + size] for first in range(0, len(numbers), size)]


def _mazes_lacking(options: BookOptions, counts: Mapping[str, int], least: int) -> int:
    """How many more mazes in the last set would make the book long enough."""
    name = list(counts)[-1]
    tries = range(least * options.puzzles_per_page)
    return bisect_left(tries, least, key=lambda more: len(_pages(options, {**counts, name: counts[name] + more})))
