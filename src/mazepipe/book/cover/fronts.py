"""The front of the cover in each layout. Each also lays the ground of the whole sheet."""

from collections.abc import Callable, Iterator, Mapping

from mazepipe.book.cover.canvas import Canvas, ink_on
from mazepipe.book.cover.picture import front_picture
from mazepipe.book.ornaments import burst, confetti, hills, outlined, rounded
from mazepipe.book.typesetting import BLACK
from mazepipe.drawing.boxes import Box
from mazepipe.drawing.geometry import dot
from mazepipe.drawing.look import WHITE
from mazepipe.drawing.scene import Fill, Shape
from mazepipe.drawing.units import mix


def front(canvas: Canvas) -> Iterator[Shape]:
    yield Fill("ground", [canvas.wrap.sheet.outline], canvas.ground)
    if canvas.cover.image:
        yield front_picture(canvas.cover.image, canvas.wrap.front_with_bleed, canvas.ground)
        yield from _over_a_picture(canvas) if canvas.cover.show_title else ()
    else:
        shapes = FRONTS[canvas.design.layout](canvas, canvas.area(canvas.wrap.front))
        yield from (
            each for each in shapes if canvas.cover.show_title or each.role not in ("title", "subtitle", "author")
        )


def _over_a_picture(canvas: Canvas) -> Iterator[Shape]:
    """The words stand on panels, so that they can be read on any picture."""
    area, gap = canvas.area(canvas.wrap.front), 18 * canvas.scale
    inner, radius = area.grown(-gap), gap * (canvas.design.layout == "playful")
    title, subtitle, author = canvas.titles(inner, 64, 0.2)
    top, bottom = inner.top + title.height, inner.bottom - author.height + gap / 2
    texts = title.at("title", inner.center[0], inner.top, "middle") + subtitle.at(
        "subtitle", inner.center[0], top, "middle"
    )
    byline = author.at("author", inner.center[0], bottom, "middle")
    panels = [area._replace(bottom=top + subtitle.height + gap)]
    if boxes := canvas.setter.boxes(byline):
        panels.append(Box.around(corner for box in boxes for corner in box.outline).grown(gap * 0.8))
    yield Fill("panel", [rounded(panel, radius) for panel in panels], canvas.ground)
    yield from texts + byline


def _classic(canvas: Canvas, area: Box) -> Iterator[Shape]:
    gap, middle = 20 * canvas.scale, area.center[0]
    if canvas.design.frame != "none":
        yield outlined("frame", area.grown(gap * 0.4), canvas.accent, 2.5 * canvas.scale)
        yield outlined("frame", area.grown(gap * 0.1), canvas.accent, 0.75 * canvas.scale)
        area = area.grown(-gap)
    title, subtitle, author = canvas.titles(area, 84, 0.27)
    yield from title.at("title", middle, top := area.top + gap / 2, "middle")
    top += title.height + gap / 3
    yield Fill("rule", [Box(middle - gap * 2, top, middle + gap * 2, top + gap / 5).outline], canvas.accent)
    yield from subtitle.at("subtitle", middle, top := top + gap, "middle")
    yield from author.at("author", middle, bottom := area.bottom - author.height, "middle")
    room = area._replace(top=top + subtitle.height + gap * 1.2, bottom=bottom - gap * 1.2)
    if canvas.is_reversible or canvas.ground == canvas.options.backdrop:
        yield from canvas.bare(canvas.showpiece(), room, canvas.accent)
    else:
        yield from canvas.card(canvas.showpiece(), room, gap / 3, canvas.options.solution_color)


def _playful(canvas: Canvas, area: Box) -> Iterator[Shape]:
    sheet, gap, middle = canvas.wrap.sheet, 20 * canvas.scale, area.center[0]
    colors = canvas.design.accent_colors or [canvas.accent]
    title, subtitle, author = canvas.titles(area, 104, 0.3)
    top, bottom = area.top + title.height, area.bottom - author.height
    titles, subtitles = title.at("title", middle, area.top, "middle"), subtitle.at("subtitle", middle, top, "middle")
    hill, horizon = colors[1 % len(colors)], area.bottom - area.height * 0.17
    clear = [
        *(box.grown(8) for box in canvas.setter.boxes(titles + subtitles)),
        canvas.area(canvas.wrap.back),
        canvas.wrap.spine,
    ]
    yield from confetti(sheet, (*clear,), (mix(canvas.ground, WHITE, 0.4), canvas.accent), 54 * canvas.scale)
    yield Fill("hills", [hills(sheet._replace(top=horizon - gap), 3, gap * 2.4)], mix(hill, WHITE, 0.35))
    yield Fill("hills", [hills(sheet._replace(top=horizon + gap * 1.5), 5, gap * 1.4)], hill)
    drop, shadow = title.style.size / 20, mix(canvas.ground, BLACK if canvas.ink == WHITE else WHITE, 0.4)
    yield from (text._replace(x=text.x + drop, baseline=text.baseline + drop, color=shadow) for text in titles)
    yield from titles + subtitles
    yield from (text._replace(color=ink_on(hill)) for text in author.at("author", middle, bottom, "middle"))
    room = area._replace(top=top + subtitle.height + gap, bottom=bottom - gap * 0.8)
    figure = canvas.showpiece()
    card = room._replace(left=middle - room.width * 0.37, right=middle + room.width * 0.37)
    yield from canvas.card(figure, card, gap * 1.4, canvas.options.solution_color, fills_room=True)
    side = room.width * 0.3
    others = [art for art in canvas.edition.cast(4) if art != figure.art[0]]
    for art, (x, y) in zip(others, [(0, 1), (1, 1), (0, 0)], strict=False):  # around the card's corners
        left, high = room.left - gap / 2 + x * (room.width + gap - side), room.top + y * (room.height - side) + gap / 2
        yield from art.placed(Box(left, high, left + side, high + side).grown(-side * 0.1 * (1 - y)), "art")
    center = area.right - (radius := gap * 3.2) * 0.9, room.top + radius * 1.15
    yield Fill("count", [burst(center, radius)], canvas.accent)
    yield from canvas.count(center, radius * 0.85, mix(ink_on(canvas.accent), canvas.ground, 0.2))


def _bold(canvas: Canvas, area: Box) -> Iterator[Shape]:
    gap = 20 * canvas.scale
    title, subtitle, author = canvas.titles(area, 112, 0.36)
    yield from title.flush("title", area, area.top - gap / 2)
    top = area.top + title.height
    if subtitle.lines:
        strip = canvas.wrap.front_with_bleed._replace(top=top, bottom=top + subtitle.height + gap * 1.1)
        yield Fill("strip", [strip.outline], canvas.ink)
        yield from (text._replace(color=canvas.ground) for text in subtitle.flush("subtitle", area, top + gap / 2))
        top = strip.bottom
    radius = gap * 3.4
    yield from author.flush("author", area, bottom := area.bottom - author.height)
    yield from canvas.card(
        canvas.showpiece(), area._replace(top=top + gap * 1.3, bottom=bottom - gap), 0, canvas.accent, fills_room=True
    )
    center = area.right - radius * 0.85, area.bottom - radius * 0.85
    yield Fill("count", [dot(center, radius)], canvas.accent)
    yield from canvas.count(center, radius, ink_on(canvas.accent))


FRONTS: Mapping[str, Callable[[Canvas, Box], Iterator[Shape]]] = {
    "classic": _classic,
    "playful": _playful,
    "bold": _bold,
}
