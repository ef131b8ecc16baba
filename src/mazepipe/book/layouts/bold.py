"""The bold layout: flush left, with huge numbers and heavy rules. Nothing in it is small, thin or pale."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from mazepipe.book.figure import PageFigure
from mazepipe.book.layouts.classic import Layout
from mazepipe.book.ornaments import band, outlined
from mazepipe.book.pagination import Page
from mazepipe.book.sheet import Sheet
from mazepipe.book.typesetting import CAP_HEIGHT, Type
from mazepipe.drawing.boxes import Box
from mazepipe.drawing.scene import Fill, Shape

BAR = 9.0


class BoldLayout(Layout):
    caption_sizes: ClassVar[Mapping[int, float]] = {1: 36, 2: 26, 4: 20, 6: 18, 9: 16}
    caption_depth = 1.25
    note_share = 0.6
    level_width = 2.1
    has_heading_at_foot = True
    prose_scale = 1.5

    def __init__(self, sheet: Sheet) -> None:
        super().__init__(sheet)
        self.small = self.setter.style(16, color=self.small_color)

    def _bar(self, page: Page, top: float, height: float = BAR) -> Fill:
        """Across the area and, if the book bleeds, off the outer edge, where it shows as a thumb index."""
        area, paper = self.area(page), self.sheet.paper
        bar = area._replace(top=top, bottom=top + height * self.sheet.scale)
        if self.sheet.bleed:
            bar = bar._replace(right=paper.right) if page.is_right_hand else bar._replace(left=paper.left)
        return Fill("rule", [bar.outline], self.accent(page))

    def _bar_top(self, page: Page) -> float:
        return self.area(page).top + self.small.size * 2.4 * self.has_name_line(page)

    def body(self, page: Page) -> Box:
        area = self.area(page)
        return area._replace(
            top=self._bar_top(page) + BAR * 2.4 * self.sheet.scale, bottom=area.bottom - self.small.size * 2.4
        )

    def column(self, page: Page) -> Box:
        body = self.body(page)
        return body._replace(top=body.top + self.small.size * 0.5)

    def text_ground(self, page: Page) -> Iterator[Shape]:
        yield from self.ground(page)
        yield self._bar(page, self.area(page).top)

    def sign_style(self, page: Page) -> Type:
        return self.setter.style(18 if self.options.puzzles_per_page == 1 else 12, bold=True)

    def running_head(self, page: Page, heading: str, name: str) -> Iterator[Shape]:
        """The heading stands at the foot, so that the puzzle's number is the first thing on the page."""
        area, strong = self.area(page), self.small._replace(bold=True)
        if self.has_name_line(page):
            yield from self.name_line(area._replace(bottom=area.top + self.small.size * 1.6), 16, name)
        yield self._bar(page, self._bar_top(page))
        yield self.foot_heading(page, heading, strong)

    def foot_baseline(self, page: Page) -> float:
        return self.area(page).bottom - self.small.size * 0.25

    def page_number(self, page: Page) -> Iterator[Shape]:
        area, style, baseline = self.area(page), self.setter.style(20, bold=True), self.foot_baseline(page)
        yield self.rule("rule", area.left, area.right, baseline - self.small.size * 1.4, 2 * self.sheet.scale)
        if page.is_right_hand:
            yield style.at("page-number", str(page.number), area.right, baseline, "end")
        else:
            yield style.at("page-number", str(page.number), area.left, baseline)

    def level_mark(self, page: Page, level: int, size: float, left: float, baseline: float) -> Iterator[Shape]:
        bars = self.level_bars(size, left, baseline, aspect=2.4)
        yield Fill("difficulty", [bar.outline for bar in bars[:level]], self.accent(page))
        yield from (outlined("difficulty", bar, self.accent(page), size / 30) for bar in bars[level:])

    def title_page(self, page: Page, figure: PageFigure) -> Iterator[Shape]:
        area, gap = self.area(page), 22 * self.sheet.scale
        title = self.heading(page, self.options.title, 84, band(area, 0.36, 1), "`title`")
        subtitle, author = self.bylines(area, 28, 26)
        yield from self.ground(page)
        yield self._bar(page, area.top, BAR * 3)
        yield from title.flush("title", area, top := area.top + gap * 2.2)
        yield from subtitle.flush("subtitle", area, top := top + title.height + gap / 2)
        yield from author.flush("author", area, bottom := area.bottom - author.height)
        yield self._bar(page, bottom := bottom - gap * 1.2)
        yield from self.ornament(
            figure, area._replace(top=top + subtitle.height + gap * 1.5, bottom=bottom - gap * 1.5)
        )

    def chapter_page(self, page: Page, name: str, figure: PageFigure) -> Iterator[Shape]:
        area, gap = self.area(page), 22 * self.sheet.scale
        numeral = self.setter.style(min(230, area.height * 0.3), bold=True, color=self.accent(page))
        heading = self.heading(page, name, 64, band(area, 0.22, 1), f"the name {page.chapter!r}")
        yield from self.ground(page)
        yield numeral.at(
            "heading", str(page.chapter_number), area.left, top := area.top + numeral.size * CAP_HEIGHT * 1.05
        )
        yield self._bar(page, top := top + gap, BAR * 3)
        yield from heading.flush("heading", area, top := top + gap * 2)
        yield from self.ornament(figure, area._replace(top=top + heading.height + gap * 2, bottom=area.bottom - gap))
