"""The pages of puzzles and of answers."""

from collections.abc import Iterator

from mazepipe.book.edition import Edition
from mazepipe.book.pagination import Page
from mazepipe.book.sheet import Sheet, Slot
from mazepipe.book.typesetting import BLACK, CAP_HEIGHT, Type
from mazepipe.drawing.geometry import dot, star
from mazepipe.drawing.scene import Fill, Shape
from mazepipe.errors import UnmetError


def maze_page(edition: Edition, page: Page) -> Iterator[Shape]:
    sheet, is_answer = edition.sheet, page.kind == "answers"
    yield from sheet.running_head(page, sheet.labels.answers if is_answer else edition.chapter_name(page.set_name))
    needs_key = False
    for number, slot in zip(page.puzzles, sheet.slots(page), strict=False):
        figure = edition.puzzles[number].figure()
        fitted = edition.fitted(number, page, slot, figure)
        needs_key |= fitted.needs_key
        yield from _caption(edition, page, slot, number)
        yield from figure.shapes(fitted.frame, slot.room, sheet.thinnest, solved=is_answer)
        yield from fitted.signs
    if needs_key:
        yield from key(sheet, sheet.small._replace(color=BLACK), sheet.area(page).center[0], sheet.foot_baseline(page))
    yield sheet.page_number(page)


def _caption(edition: Edition, page: Page, slot: Slot, number: int) -> Iterator[Shape]:
    sheet, box = edition.sheet, slot.caption
    setter, labels, is_puzzle = sheet.setter, sheet.labels, page.kind == "puzzles"
    name = f"{labels.puzzle} {number}".strip()
    other_page = (edition.answer_page if is_puzzle else edition.puzzle_page)[number]
    reference = f"{labels.answer_page if is_puzzle else labels.page} {other_page}".strip()
    for style in setter.smaller(slot.style):
        small = sheet.small._replace(size=max(min(sheet.small.size, style.size * 0.72), setter.smallest))
        name_width = setter.width(name, style) + style.size * 0.55
        spare = box.width - name_width - is_puzzle * style.size * 1.7 - setter.width(reference, small)
        if spare >= 0:
            inset = 0 if slot.is_alone else spare / 2
            yield style.at("number", name, box.left + inset, box.bottom)
            if is_puzzle:
                left = box.left + inset + name_width
                yield from sheet.level_bars(edition.level(number), left, box.bottom, style.size * CAP_HEIGHT)
            yield small.at("reference", reference, box.right - inset, box.bottom, "end")
            return
    raise UnmetError(
        f"{name!r} and {reference!r} do not fit on one line; "
        f"shorten the `labels`, lower `{page.kind}_per_page`, or choose larger `paper`"
    )


def key(sheet: Sheet, style: Type, middle: float, baseline: float) -> Iterator[Shape]:
    """A line that says what the dot and the star mean."""
    size, words = style.size, (sheet.labels.start, sheet.labels.finish)
    start_width, finish_width = (sheet.setter.width(word, style) + size * 1.3 for word in words)
    left = middle - (start_width + size * 2 + finish_width) / 2
    second, y = left + start_width + size * 2, baseline - size * CAP_HEIGHT / 2
    yield Fill("key", [dot((left + size / 2, y), size * 0.36), star((second + size / 2, y), size * 0.55)], BLACK)
    yield from (style.at("key", word, x + size * 1.3, baseline) for word, x in zip(words, (left, second), strict=True))
