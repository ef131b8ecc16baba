"""The title page, and the other pages that hold words rather than puzzles."""

from collections.abc import Iterator

from mazepipe.book.edition import Edition
from mazepipe.book.figure import PANEL_PADDING
from mazepipe.book.fitting import fit_plain
from mazepipe.book.maze_pages import key
from mazepipe.book.ornaments import band
from mazepipe.book.pagination import Page
from mazepipe.book.wording import RULES_WITHOUT_MARKS, tidy
from mazepipe.drawing.boxes import Box
from mazepipe.drawing.geometry import dot
from mazepipe.drawing.scene import Fill, Shape
from mazepipe.errors import UnmetError


def title_page(edition: Edition, page: Page) -> Iterator[Shape]:
    return edition.layout.title_page(page, edition.showpiece([*edition.puzzles]))


def chapter_page(edition: Edition, page: Page) -> Iterator[Shape]:
    return edition.layout.chapter_page(page, edition.chapter_name(page.chapter), edition.showpiece(page.puzzles))


def copyright_page(edition: Edition, page: Page) -> Iterator[Shape]:
    column, setter = edition.layout.column(page), edition.sheet.setter
    block = setter.block(edition.options.copyright, setter.style(10), column, "`copyright`")
    yield from block.flush("copyright", column, column.bottom - block.height)


def instructions_page(edition: Edition, page: Page) -> Iterator[Shape]:
    layout, labels = edition.layout, edition.options.labels
    column, style = layout.column(page), layout.setter.style(15 * layout.prose_scale, leading=1.45)
    heading = layout.heading(
        page, labels.instructions, 32 * layout.prose_scale, band(column, 0.15, 1), "`labels.instructions`"
    )
    yield from layout.text_ground(page)
    yield from heading.flush("heading", column, column.top)
    top = column.top + heading.height + style.size * 1.4
    room = column._replace(top=top, bottom=column.bottom - style.size * 5)
    block = layout.setter.block(_instructions(edition), style, room, "`instructions`")
    yield from block.flush("instructions", column, top)
    top += block.height + style.size * 1.5
    if edition.options.shows_marks:
        yield layout.rule("key", column.left, column.right, top)
        yield from key(layout, style._replace(bold=True), column.center[0], top + style.size * 2)
        yield layout.rule("key", column.left, column.right, top := top + style.size * 3.3)
    yield from _example(
        edition, column._replace(top=top + style.size * 1.5, bottom=layout.body(page).bottom - style.size)
    )
    yield from layout.page_number(page)


def _example(edition: Edition, room: Box) -> Iterator[Shape]:
    """The first puzzle, begun, if the words leave room for it."""
    figure, thinnest = edition.puzzles[1].figure(), edition.sheet.thinnest
    frame = fit_plain(figure, room, thinnest).frame
    if room.height > 0 and figure.weights.clear_width(frame.scale, thinnest) >= 5 * thinnest:
        yield from figure.panel(figure.box(frame).grown(PANEL_PADDING))
        yield from figure.begun(frame, thinnest, edition.options.solution_color)


def _instructions(edition: Edition) -> str:
    """The user's own, or those of the standard sentences that are true of this book."""
    options = edition.options
    if isinstance(options.instructions, str):
        return options.instructions
    given = options.labels.model_dump(exclude_unset=True)
    unmarked = {} if options.shows_marks else {"rules": RULES_WITHOUT_MARKS}
    labels = options.labels.model_copy(update={**edition.layout.sentences, **unmarked, **given})
    tunnels = labels.tunnels * any(puzzle.has_tunnels for puzzle in edition.puzzles.values())
    levels, stuck = labels.levels * bool(options.levels), labels.stuck * (options.answers == "back")
    return tidy(f"{labels.rules} {tunnels}\n{levels} {stuck}")


def contents_page(edition: Edition, page: Page) -> Iterator[Shape]:
    sheet, layout, labels = edition.sheet, edition.layout, edition.options.labels
    column, setter, scale = layout.column(page), sheet.setter, layout.prose_scale
    entries = [(edition.chapter_name(each.chapter), each) for each in edition.pages if each.kind == "chapter"]
    chapters = len(entries)
    entries += [(labels.answers, each) for each in edition.pages if each.kind == "answers"][:1]
    heading = layout.heading(page, labels.contents, 32 * scale, band(column, 0.15, 1), "`labels.contents`")
    yield from layout.text_ground(page)
    yield from heading.flush("heading", column, column.top)
    top = column.top + heading.height + 8 * sheet.scale
    step = min((column.bottom - top) / len(entries), max(36 * scale * sheet.scale, setter.smallest * 2))
    style = next((each for each in setter.smaller(setter.style(16 * scale)) if each.size * 1.25 <= step), None)
    if style is None:
        raise UnmetError(f"{chapters} chapters do not fit on the contents page; set `chapter_pages: false`")
    for row, (name, first) in enumerate(entries, 1):
        baseline, shown = top + row * step, setter.shortened(name, style, column.width - style.size * 4)
        yield style.at("contents", shown, column.left, baseline)
        strong = style._replace(bold=True, color=layout.accent(first))
        yield strong.at("contents", str(first.number), column.right, baseline, "end")
        last, pitch, radius = column.right - style.size * 2.1, style.size / 2, max(style.size / 20, sheet.thinnest / 2)
        count = int((last - column.left - setter.width(shown, style)) / pitch)
        leader = [dot((last - each * pitch, baseline - radius), radius) for each in range(count)]
        yield Fill("contents", leader, layout.small.color)
    below = column._replace(top=top + (len(entries) + 1) * step, bottom=layout.body(page).bottom)
    side, cast = column.width / 3, edition.cast(6)
    if rows := min(len(cast) // 3, int(below.height / side)):
        block = Box(below.left, below.center[1] - rows * side / 2, below.right, below.center[1] + rows * side / 2)
        for art, box in zip(cast, block.divided(3, rows, 0), strict=False):
            yield from art.placed(box.grown(-side / 7), "art")
    yield from layout.page_number(page)
