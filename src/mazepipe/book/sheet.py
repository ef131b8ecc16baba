"""What all the pages of a book share: margins, text styles, the running head, the page number and the slots."""

from collections.abc import Iterator
from typing import NamedTuple

from mazepipe.book.options import BookOptions
from mazepipe.book.pagination import Page
from mazepipe.book.typesetting import BLACK, GRAY, PALE, Type, Typesetter
from mazepipe.drawing.boxes import Box
from mazepipe.drawing.scene import Fill, Scene, Shape, Stroke, Text
from mazepipe.drawing.typeface import Typeface
from mazepipe.drawing.units import PER_INCH
from mazepipe.errors import UnmetError

CLEARANCE = 9.0
"""Points kept inside the printer's own margins: a trimmed page can be an eighth of an inch off."""
LETTER_AREA = 612 * 792
SMALLEST_AREA = 100.0
THINNEST_LINE = 0.25
LEVELS = 5
ARRANGEMENTS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3), 9: (3, 3)}
"""Columns and rows on an upright page."""
CAPTION_SIZES = {1: 22, 2: 17, 4: 13, 6: 12, 9: 11}


class Slot(NamedTuple):
    """The place of one maze on a page, under its caption."""

    caption: Box
    style: Type
    room: Box
    is_alone: bool
    """Whether it has the page to itself. If not, caption and maze keep close, to show that they belong together."""


class Sheet:
    """Lengths are in points, from the top left corner of the paper."""

    def __init__(self, options: BookOptions, typeface: Typeface, page_count: int) -> None:
        rules = options.rules
        self.options, self.labels = options, options.labels
        self.width, self.height = (side.points for side in options.paper)
        self.outer, self.inner = rules.margin.points, rules.inner_margin_for(page_count).points
        self.thinnest = max(rules.min_line.points, THINNEST_LINE)
        self.scale = (self.width * self.height / LETTER_AREA) ** 0.3
        self.setter = Typesetter(typeface, self.scale, rules.min_text.points)
        self.small = self.setter.style(10, color=GRAY)
        area = self.area(Page(1, "title"))
        if min(area.width, area.height) < SMALLEST_AREA:
            raise UnmetError(f"the printer's margins leave too little of {options.paper} paper; choose larger `paper`")

    def safe_area(self, page: Page) -> Box:
        """Where the printer allows ink."""
        left, right = (self.inner, self.outer) if page.is_right_hand else (self.outer, self.inner)
        return Box(left, self.outer, self.width - right, self.height - self.outer)

    def area(self, page: Page) -> Box:
        return self.safe_area(page).grown(-CLEARANCE)

    def body(self, page: Page) -> Box:
        """The area, less the running head and the page number."""
        area = self.area(page)
        return area._replace(
            top=self._head_rule(page) + self.small.size * 1.4, bottom=area.bottom - self.small.size * 2
        )

    def slots(self, page: Page) -> list[Slot]:
        count = self.options.puzzles_per_page if page.kind == "puzzles" else self.options.answers_per_page
        columns, rows = ARRANGEMENTS[count][:: 1 if self.height >= self.width else -1]
        style = self.setter.style(CAPTION_SIZES[count], bold=True)
        return [
            Slot(
                box._replace(bottom=box.top + style.size * 0.8),
                style,
                box._replace(top=box.top + style.size * 1.45),
                count == 1,
            )
            for box in self.body(page).divided(columns, rows, gap=self.scale * (14 if count == 9 else 20))
        ]

    def _has_name_line(self, page: Page) -> bool:
        return self.options.name_line and page.kind == "puzzles"

    def _head_rule(self, page: Page) -> float:
        return self.area(page).top + self.small.size * (2.6 if self._has_name_line(page) else 1.6)

    def running_head(self, page: Page, heading: str) -> Iterator[Shape]:
        area, rule, strong = self.area(page), self._head_rule(page), self.setter.style(11.5, bold=True)
        baseline, title = rule - self.small.size * 0.6, self.options.title.replace("\n", " ")
        share = 0.42 if self._has_name_line(page) else 1 if heading == title else 0.6
        shown = self.setter.shortened(heading, strong, area.width * share)
        yield strong.at("heading", shown, area.left, baseline)
        if self._has_name_line(page):
            left, plain = area.left + area.width * 0.46, strong._replace(bold=False)
            word = self.setter.shortened(self.labels.name, plain, area.width * 0.25)
            yield plain.at("name", word, left, baseline)
            yield self.rule("name", left + self.setter.width(f"{word}  ", plain), area.right, baseline + 1)
            return
        if (
            heading != title
            and self.setter.width(title, self.small) + self.setter.width(shown, strong) < area.width * 0.9
        ):
            yield self.small.at("heading", title, area.right, baseline, "end")
        yield self.rule("heading", area.left, area.right, rule)

    def page_number(self, page: Page) -> Text:
        area, style = self.area(page), self.setter.style(10.5, bold=True)
        if page.is_right_hand:
            return style.at("page-number", str(page.number), area.right, self.foot_baseline(page), "end")
        return style.at("page-number", str(page.number), area.left, self.foot_baseline(page))

    def foot_baseline(self, page: Page) -> float:
        return self.area(page).bottom - self.small.size * 0.2

    def rule(self, role: str, left: float, right: float, y: float, width: float = 0.75) -> Stroke:
        width = max(width, self.thinnest)
        return Stroke(role, [[(left + width / 2, y), (right - width / 2, y)]], BLACK, width, rounded=False)

    def level_bars(self, level: int, left: float, baseline: float, height: float) -> Iterator[Shape]:
        """The difficulty mark: rising bars, 1.6 times as wide as high, of which the first `level` are black."""
        step = height * 1.6 / (LEVELS - 0.3)
        bars = [
            Box(
                left + bar * step, baseline - height * (bar + 2) / (LEVELS + 1), left + (bar + 0.7) * step, baseline
            ).outline
            for bar in range(LEVELS)
        ]
        yield Fill("difficulty", bars[:level], BLACK)
        yield Fill("difficulty", bars[level:], PALE)

    def scene(self, page: Page, shapes: list[Shape]) -> Scene:
        """The finished page. Mazes are fitted by their true size, but a font may throw its ink anywhere."""
        shapes = [shape for shape in shapes if not isinstance(shape, Text) or shape.text]
        safe = self.safe_area(page)
        for text in shapes:
            if isinstance(text, Text) and not all(map(safe.holds, self.setter.typeface.ink(text))):
                raise UnmetError(
                    f"{text.text!r} on page {page.number} reaches into the printer's margin; "
                    "shorten it, or choose another `font` or larger `paper`"
                )
        return Scene(self.width, self.height, "#ffffff", shapes, PER_INCH["mm"] / PER_INCH["pt"])
