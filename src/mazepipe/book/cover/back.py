"""The back of the cover, and its spine."""

from collections.abc import Iterator

from mazepipe.book.cover.canvas import Canvas
from mazepipe.book.figure import PageFigure, largest_scale
from mazepipe.book.ornaments import band
from mazepipe.book.typesetting import Type
from mazepipe.book.wording import one_line
from mazepipe.drawing.boxes import Box
from mazepipe.drawing.look import WHITE
from mazepipe.drawing.scene import DownwardText, Fill, Shape

SAMPLES = 3
LARGEST_ON_SPINE = 22.0


def back(canvas: Canvas) -> Iterator[Shape]:
    """The title again, the user's text, a few mazes from inside, and a white space for the barcode."""
    setter, barcode, gap = canvas.setter, canvas.wrap.barcode, 20 * canvas.scale
    area = canvas.area(canvas.wrap.back)._replace(bottom=barcode.top - gap * 1.5)
    column = band(area, 1, 1 if canvas.design.layout == "bold" else 0.88)
    style = setter.style(40, bold=True, color=canvas.ink, leading=1.1)
    title = setter.block(one_line(canvas.options.title), style, band(column, 0.2, 1), "`title`", heading=True)
    top = area.top + gap + title.height + gap
    style = setter.style(21 * canvas.edition.layout.prose_scale**0.5, color=canvas.ink, leading=1.35)
    words = canvas.cover.back_text or canvas.options.subtitle
    text = setter.block(words, style, column._replace(top=top), "`cover.back_text`")
    if canvas.design.layout == "bold":
        yield from title.flush("title", column, area.top + gap) + text.flush("back-text", column, top)
    else:
        yield from title.at("title", area.center[0], area.top + gap, "middle")
        yield from text.at("back-text", area.center[0], top, "middle")
    yield from _samples(canvas, area._replace(top=top + text.height + gap * 1.5), gap)
    yield Fill("barcode", [barcode.outline], WHITE)


def _samples(canvas: Canvas, room: Box, gap: float) -> Iterator[Shape]:
    """From the beginning, the middle and the end of the book, as far as they can be printed so small."""
    puzzles, thinnest = list(canvas.edition.puzzles.values()), canvas.edition.sheet.thinnest
    count = min(SAMPLES, len(puzzles))
    side = min((room.width - gap * (SAMPLES - 1) * 0.7) / SAMPLES, room.height / 1.25)
    if side < gap * 3:
        return
    width, (x, y) = side * count + gap * 0.7 * (count - 1), room.center
    row = Box(x - width / 2, y - side * 0.625, x + width / 2, y + side * 0.625)

    def clear_width(figure: PageFigure) -> float:
        return figure.weights.clear_width(largest_scale(figure.figure.bounds, Box(0, 0, side, side)), thinnest)

    for place, box in enumerate(row.divided(count, 1, gap * 0.7)):
        nearest = round((place + 0.5) / count * len(puzzles) - 0.5)
        figures = (puzzle.figure() for puzzle in puzzles[nearest::-1])
        if figure := next((each for each in figures if clear_width(each) >= 3 * thinnest), None):
            yield from canvas.card(figure, box, gap / 2 * (canvas.design.layout != "bold"), fills_room=True)


def spine(canvas: Canvas) -> Iterator[DownwardText]:
    """The title and the author, if the printer allows text on a spine this thin and they can be read on it."""
    safe, setter, options = canvas.wrap.spine_safe, canvas.setter, canvas.options
    title, author = one_line(options.title), one_line(options.author)
    (ink,) = setter.boxes([Type(1, bold=True).at("", f"{title}{author}H", 0, 0)])
    style, length = Type(min(0.96 * safe.width / ink.height, LARGEST_ON_SPINE), True, canvas.ink), safe.height * 0.84
    if len(canvas.edition.pages) < options.rules.min_pages_for_spine_text or style.size < setter.smallest:
        return
    fitting = (each for each in setter.smaller(style) if setter.width(f"{title}    {author}", each) <= length)
    style = next(fitting, style._replace(size=setter.smallest))
    x, top = safe.center[0] + ink.center[1] * style.size, safe.center[1] - length / 2
    yield DownwardText(*style.at("spine", setter.shortened(title, style, length), x, top))
    if setter.width(f"{title}    {author}", style) <= length:
        yield DownwardText(*style.at("spine", author, x, top + length, "end"))
