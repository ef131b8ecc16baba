"""Which page holds what. It follows from the numbers of mazes alone, so it is known before any is made."""

from bisect import bisect_left
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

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
    chapter: str = ""
    chapter_number: int = 0

    @property
    def is_right_hand(self) -> bool:
        return self.number % 2 == 1


def paginate(options: BookOptions, counts: Mapping[str, int]) -> list[Page]:
    """The pages of a book with these numbers of mazes by chapter, if its printer takes that many."""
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

    def add(kind: Kind, puzzles: range = range(0), *chapter: Any, on_the_right: bool = False) -> None:
        if on_the_right and len(pages) % 2:
            add("blank")
        pages.append(Page(len(pages) + 1, kind, puzzles, *chapter))

    def follows_title() -> bool:
        return bound and options.title_page and len(pages) == 1

    if options.title_page:
        add("title")
    if options.copyright:
        add("copyright")
    if options.chapter_pages:
        add("contents", on_the_right=bound)
    if options.instructions:
        add("instructions", on_the_right=follows_title())
    last = 0
    for place, (name, count) in enumerate(counts.items(), 1):
        chapter = range(last + 1, last + count + 1)
        if options.chapter_pages:
            add("chapter", chapter, name, place, on_the_right=bound or options.blank_backs)
        for puzzles in _in_groups(chapter, options.puzzles_per_page):
            add("puzzles", puzzles, name, place, on_the_right=options.blank_backs or follows_title())
        last += count
    for page in answer_pages(options, last) if options.answers == "back" else ():
        add("answers", page.puzzles, on_the_right=(bound or options.blank_backs) and page.number == 1)
    if bound and len(pages) % 2:
        add("blank")
    return pages


def answer_pages(options: BookOptions, count: int) -> list[Page]:
    """The answers to that many puzzles, as a booklet of their own."""
    groups = _in_groups(range(1, count + 1), options.answers_per_page)
    return [Page(number, "answers", puzzles) for number, puzzles in enumerate(groups, 1)]


def _in_groups(numbers: range, size: int) -> list[range]:
    return [numbers[first : first + size] for first in range(0, len(numbers), size)]


def _mazes_lacking(options: BookOptions, counts: Mapping[str, int], least: int) -> int:
    """How many more mazes in the last chapter would make the book long enough."""
    name = list(counts)[-1]
    tries = range(least * options.puzzles_per_page)
    return bisect_left(tries, least, key=lambda more: len(_pages(options, {**counts, name: counts[name] + more})))
