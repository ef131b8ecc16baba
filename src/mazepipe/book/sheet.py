"""The paper that all the pages of a book share: its trim, its margins, and the printer's limits on ink."""

from mazepipe.book.options import BookOptions
from mazepipe.book.pagination import Page
from mazepipe.book.typesetting import Typesetter
from mazepipe.drawing.boxes import Box
from mazepipe.drawing.typeface import Typeface

LETTER_AREA = 612 * 792
THINNEST_LINE = 0.25


class Sheet:
    """Lengths are in points, from the top left corner of the paper with its bleed."""

    def __init__(self, options: BookOptions, typeface: Typeface, page_count: int) -> None:
        rules = options.rules
        self.options, self.labels, self.design = options, options.labels, options.page_design
        self.bleed = rules.bleed.points * options.bleed
        self._spine_bleed = self.bleed * rules.bleeds_at_spine
        width, height = (side.points for side in options.paper)
        self.width, self.height = width + self.bleed + self._spine_bleed, height + 2 * self.bleed
        self._outer = max(rules.margin.points, rules.margin_with_bleed.points * options.bleed)
        self._inner = rules.inner_margin_for(page_count).points
        self.thinnest = max(rules.min_line.points, THINNEST_LINE)
        self.scale = (width * height / LETTER_AREA) ** 0.3
        smallest = max(rules.min_text.points, options.min_text.points if options.min_text else 0)
        self.setter = Typesetter(typeface, self.scale, smallest, self.design.text_color)

    @property
    def paper(self) -> Box:
        return Box(0, 0, self.width, self.height)

    def trim(self, page: Page) -> Box:
        """What is left of the paper once it is cut."""
        return _within(self.paper, page, self._spine_bleed, self.bleed)

    def safe_area(self, page: Page) -> Box:
        """Where the printer allows ink, or in a book that bleeds, ink that must not be cut off."""
        return _within(self.trim(page), page, self._inner, self._outer)


def _within(box: Box, page: Page, inner: float, outer: float) -> Box:
    left, right = (inner, outer) if page.is_right_hand else (outer, inner)
    return Box(box.left + left, box.top + outer, box.right - right, box.bottom - outer)
