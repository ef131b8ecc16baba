"""The title page, and the other pages that hold words rather than puzzles."""

from collections.abc import Iterable, Iterator

from mazepipe.book.edition import Edition
from mazepipe.book.fitting import fit_plain
from mazepipe.book.maze_pages import key
from mazepipe.book.pagination import Page
from mazepipe.book.sheet import Sheet
from mazepipe.book.typesetting import GRAY, Block
from mazepipe.drawing.boxes import Box
from mazepipe.drawing.geometry import dot
from mazepipe.drawing.scene import Fill, Shape
from mazepipe.errors import UnmetError

LONGEST_LINE = 400.0
"""In points on letter paper: prose is hard to read in longer lines."""


def title_page(edition: Edition, page: Page) -> Iterator[Shape]:
    sheet, options = edition.sheet, edition.options
    area, setter = sheet.area(page), sheet.setter
    middle, top = area.center[0], area.top + area.height * 0.09
    title = _heading(sheet, options.title, 60, _band(area, 0.27), "`title`")
    subtitle = setter.block(
        options.subtitle, setter.style(21, leading=1.25), _band(area, 0.13), "`subtitle`", heading=True
    )
    author = setter.block(options.author, setter.style(19, bold=True), _band(area, 0.08), "`author`", heading=True)
    yield from title.at("title", middle, top, "middle")
    top += title.height + area.height * 0.012
    yield from subtitle.at("subtitle", middle, top, "middle")
    bottom = area.bottom - area.height * 0.05 - author.height
    yield from author.at("author", middle, bottom, "middle")
    space = area.height * 0.05
    room = _band(area, 1, 0.74)._replace(top=top + subtitle.height + space, bottom=bottom - space)
    yield from _ornament(edition, edition.puzzles, room)


def copyright_page(edition: Edition, page: Page) -> Iterator[Shape]:
    sheet = edition.sheet
    column = _column(sheet, page)
    block = sheet.setter.block(edition.options.copyright, sheet.setter.style(10), column, "`copyright`")
    yield from block.flush("copyright", column, column.bottom - block.height)


def instructions_page(edition: Edition, page: Page) -> Iterator[Shape]:
    sheet = edition.sheet
    column, style = _column(sheet, page), sheet.setter.style(15, leading=1.45)
    heading = _heading(sheet, sheet.labels.instructions, 32, _band(column, 0.15, 1), "`labels.instructions`")
    yield from heading.flush("heading", column, column.top)
    top = column.top + heading.height + style.size * 1.4
    room = column._replace(top=top, bottom=column.bottom - style.size * 5)
    has_tunnels = any(puzzle.has_tunnels for puzzle in edition.puzzles.values())
    block = sheet.setter.block(edition.options.instruction_text(has_tunnels), style, room, "`instructions`")
    yield from block.flush("instructions", column, top)
    top += block.height + style.size * 1.5
    yield sheet.rule("key", column.left, column.right, top)
    yield from key(sheet, style._replace(bold=True), column.center[0], top + style.size * 2)
    yield sheet.rule("key", column.left, column.right, top + style.size * 3.3)
    yield sheet.page_number(page)


def contents_page(edition: Edition, page: Page) -> Iterator[Shape]:
    sheet = edition.sheet
    column, setter = _column(sheet, page), sheet.setter
    entries = [(edition.chapter_name(each.set_name), each.number) for each in edition.pages if each.kind == "chapter"]
    entries.append((sheet.labels.answers, edition.answer_page[1]))
    heading = _heading(sheet, sheet.labels.contents, 32, _band(column, 0.15, 1), "`labels.contents`")
    yield from heading.flush("heading", column, column.top)
    top = column.top + heading.height + 8 * sheet.scale
    step = min((column.bottom - top) / len(entries), max(36 * sheet.scale, setter.smallest * 2))
    style = next((each for each in setter.smaller(setter.style(16)) if each.size * 1.25 <= step), None)
    if style is None:
        raise UnmetError(f"{len(entries) - 1} sets do not fit on the contents page; set `chapter_pages: false`")
    for row, (name, number) in enumerate(entries, 1):
        baseline, shown = top + row * step, setter.shortened(name, style, column.width - style.size * 4)
        yield style.at("contents", shown, column.left, baseline)
        yield style._replace(bold=True).at("contents", str(number), column.right, baseline, "end")
        last, pitch, radius = column.right - style.size * 2.1, style.size / 2, max(style.size / 20, sheet.thinnest / 2)
        count = int((last - column.left - setter.width(shown, style)) / pitch)
        yield Fill("contents", [dot((last - each * pitch, baseline - radius), radius) for each in range(count)], GRAY)
    yield sheet.page_number(page)


def chapter_page(edition: Edition, page: Page) -> Iterator[Shape]:
    sheet = edition.sheet
    area = sheet.area(page)
    middle, top = area.center[0], area.top + area.height * 0.2
    name = _heading(sheet, edition.chapter_name(page.set_name), 44, _band(area, 0.18), f"the name {page.set_name!r}")
    yield from name.at("heading", middle, top, "middle")
    top += name.height + area.height * 0.02
    yield sheet.rule("heading", middle - 30 * sheet.scale, middle + 30 * sheet.scale, top, 3 * sheet.scale)
    room = _band(area, 1, 0.5)._replace(top=top + area.height * 0.06, bottom=top + area.height * 0.46)
    yield from _ornament(edition, page.puzzles, room)


def _heading(sheet: Sheet, text: str, size: float, room: Box, subject: str) -> Block:
    return sheet.setter.block(text, sheet.setter.style(size, bold=True, leading=1.1), room, subject, heading=True)


def _band(area: Box, height: float, width: float = 0.9) -> Box:
    """Those shares of the area's height and width, centered at its top."""
    side = area.width * (1 - width) / 2
    return Box(area.left + side, area.top, area.right - side, area.top + area.height * height)


def _column(sheet: Sheet, page: Page) -> Box:
    area = sheet.area(page)
    column = _band(area, 0.93, min(0.92, LONGEST_LINE * sheet.scale / area.width))
    return column._replace(top=area.top + area.height * 0.12)


def _ornament(edition: Edition, numbers: Iterable[int], room: Box) -> Iterator[Shape]:
    """The first puzzle among these that has a shape, or else the first of all, if it can be printed this small."""
    figure = max((edition.puzzles[number] for number in numbers), key=lambda puzzle: puzzle.is_shaped).figure()
    thinnest = edition.sheet.thinnest
    frame = fit_plain(figure, room, thinnest).frame
    if figure.weights.clear_width(frame.scale, thinnest) >= 2 * thinnest:
        yield from (shape._replace(role="ornament") for shape in figure.shapes(frame, room, thinnest, marked=False))
