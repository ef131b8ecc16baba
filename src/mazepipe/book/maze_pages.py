"""The pages of puzzles and of answers."""

from collections.abc import Iterator

from mazepipe.book.edition import Edition
from mazepipe.book.layouts.classic import Layout, Slot
from mazepipe.book.pagination import Page
from mazepipe.book.typesetting import CAP_HEIGHT, Type
from mazepipe.drawing.geometry import dot, star
from mazepipe.drawing.scene import Fill, Shape
from mazepipe.errors import UnmetError


def maze_page(edition: Edition, page: Page) -> Iterator[Shape]:
    sheet, layout, is_answer = edition.sheet, edition.layout, page.kind == "answers"
    heading = sheet.labels.answers if is_answer else edition.chapter_name(page.chapter)
    mazes: list[Shape] = []
    needs_key = False
    for number, slot in zip(page.puzzles, layout.slots(page), strict=False):
        figure = edition.puzzles[number].figure()
        fitted = edition.fitted(number, page, slot, figure)
        needs_key |= fitted.needs_key and edition.options.shows_marks
        mazes += [*_caption(edition, page, slot, number), *_notes(edition, page, slot, number)]
        mazes += [*figure.shapes(fitted.frame, slot.room, sheet.thinnest, solved=is_answer), *fitted.signs]
    if needs_key and layout.has_heading_at_foot:
        heading = ""  # the key takes its place
    yield from layout.ground(page)
    yield from layout.running_head(page, heading, edition.names.get(page.puzzles[0], ""))
    yield from mazes
    if needs_key:
        style = layout.small._replace(color=sheet.setter.color)
        yield from key(layout, style, layout.area(page).center[0], layout.foot_baseline(page))
    yield from layout.page_number(page)


def _caption(edition: Edition, page: Page, slot: Slot, number: int) -> Iterator[Shape]:
    """On one line: the puzzle's number, its level, and the page of its other half."""
    layout, options, box = edition.layout, edition.options, slot.caption
    setter, name = layout.setter, f"{options.labels.puzzle} {number}".strip()
    level = edition.level(number) if page.kind == "puzzles" and options.levels else 0
    level_name = options.levels[level - 1] if level and isinstance(options.levels, list) else ""
    reference = _reference(edition, page, number)
    for style in setter.smaller(slot.style):
        small = layout.small._replace(size=max(min(layout.small.size, style.size * 0.72), setter.smallest))
        name_width = layout.label_width(name, style) + style.size * 0.55
        mark_width = bool(level) * style.size * layout.level_width
        level_width = setter.width(f" {level_name}  ", small._replace(bold=True)) * bool(level_name)
        if (spare := box.width - name_width - mark_width - level_width - setter.width(reference, small)) >= 0:
            inset = 0 if slot.is_alone else spare / 2
            yield from layout.label(page, name, style, left := box.left + inset, box.bottom)
            if level:
                yield from layout.level_mark(page, level, style.size, left + name_width, box.bottom)
                left += name_width + mark_width + setter.width(" ", small)
                yield small._replace(bold=True).at("level", level_name, left, box.bottom)
            yield small.at("reference", reference, box.right - inset, box.bottom, "end")
            return
    raise UnmetError(
        f"{' and '.join(map(repr, filter(None, [name, level_name, reference])))} do not fit on one line; "
        f"shorten the `labels`, lower `{page.kind}_per_page`, or choose larger `paper`"
    )


def _reference(edition: Edition, page: Page, number: int) -> str:
    labels = edition.options.labels
    if page.kind == "answers":
        return f"{labels.page} {edition.puzzle_page[number]}".strip()
    return f"{labels.answer_page} {edition.answer_page[number]}".strip() if edition.options.answers == "back" else ""


def _notes(edition: Edition, page: Page, slot: Slot, number: int) -> Iterator[Shape]:
    """Under the caption: whose puzzle it is, unless the page says so, and its prompt."""
    layout, box = edition.layout, slot.note
    style, notes = layout.note_style(page, slot.style), []
    if edition.options.names and not layout.has_name_line(page):
        notes.append(("name", edition.names.get(number, ""), "`names`"))
    if page.kind == "puzzles":
        notes.append(("prompt", edition.prompt(number), "`prompts`"))
    for row, (role, text, subject) in enumerate(notes):
        fitted, baseline = (
            layout.setter.fitting(text, style, box.width, subject),
            box.top + style.size * (0.8 + row * 1.65),
        )
        if layout.centers_prompts or not slot.is_alone:
            yield fitted.at(role, text, box.center[0], baseline, "middle")
        else:
            yield fitted.flush(role, text, box, baseline)


def key(layout: Layout, style: Type, middle: float, baseline: float) -> Iterator[Shape]:
    """A line that says what the dot and the star mean."""
    options = layout.options
    size, words = style.size, (options.labels.start, options.labels.finish)
    start_width, finish_width = (layout.setter.width(word, style) + size * 1.3 for word in words)
    left = middle - (start_width + size * 2 + finish_width) / 2
    second, y = left + start_width + size * 2, baseline - size * CAP_HEIGHT / 2
    start, goal = dot((left + size / 2, y), size * 0.36), star((second + size / 2, y), size * 0.55)
    if options.start_color == options.goal_color:
        yield Fill("key", [start, goal], options.start_color)
    else:
        yield from (Fill("key", [start], options.start_color), Fill("key", [goal], options.goal_color))
    yield from (style.at("key", word, x + size * 1.3, baseline) for word, x in zip(words, (left, second), strict=True))
