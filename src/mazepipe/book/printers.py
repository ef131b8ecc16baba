"""What a printer demands of a book. The rules are data, and a config can give its own in the same form."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, PositiveInt

from mazepipe.drawing.units import Length, Measure, Paper, PaperSize
from mazepipe.errors import UnmetError
from mazepipe.limits import PAGES
from mazepipe.options import Options

PAPER_TOLERANCE = 0.5
"""In points. Printers state A4 in inches, rounded."""


def _on_paper(length: Measure) -> Measure:
    if length.amount and not length.is_physical:
        raise ValueError("should have a unit of print: mm, cm, in or pt")
    return length


PrintLength = Annotated[Length, AfterValidator(_on_paper)]


def written(default: object, description: str) -> Any:
    """A field whose default is given as a config would write it."""
    return Field(default, description=description)


class Printer(Options):
    """A printer's rules. The defaults suit a printer at home or at school."""

    margin: PrintLength = written("10mm", "The least blank space at the top, bottom and outer edge.")
    inner_margin: PrintLength = written("15mm", "The least blank space at the spine.")
    inner_margin_above: dict[PositiveInt, PrintLength] = Field(
        {}, description="The inner margin of books with more pages than each of these, such as {150: 0.5in}."
    )
    bound: bool = Field(False, description="Make the page count even, and open chapters on the right.")
    min_pages: int = Field(1, ge=1, le=PAGES.most)
    max_pages: PositiveInt | None = None
    max_pages_on: dict[Paper, PositiveInt] = Field({}, description="Lower limits on some papers: {8.5x11in: 590}.")
    min_paper: Paper | None = None
    max_paper: Paper | None = None
    min_line: PrintLength = written("0.75pt", "The thinnest line.")
    min_text: PrintLength = written("7pt", "The smallest text.")

    def inner_margin_for(self, pages: int) -> Measure:
        passed = [count for count in self.inner_margin_above if pages > count]
        return self.inner_margin_above[max(passed)] if passed else self.inner_margin

    def most_pages(self, paper: PaperSize) -> int | None:
        limits = [most for size, most in self.max_pages_on.items() if _within(size, paper) and _within(paper, size)]
        return min(filter(None, [*limits, self.max_pages]), default=None)

    def check_paper(self, paper: PaperSize) -> None:
        if self.min_paper and not _within(self.min_paper, paper):
            raise UnmetError(f"the printer takes no paper under {self.min_paper}, so not {paper}; change `paper`")
        if self.max_paper and not _within(paper, self.max_paper):
            raise UnmetError(f"the printer takes no paper over {self.max_paper}, so not {paper}; change `paper`")


def _within(paper: PaperSize, other: PaperSize) -> bool:
    return all(side.points <= limit.points + PAPER_TOLERANCE for side, limit in zip(paper, other, strict=True))


PrinterName = Literal["home", "kdp"]
PRINTERS: dict[PrinterName, dict[str, object]] = {
    "home": {},
    "kdp": {  # Amazon KDP paperbacks: black ink, white paper, no bleed
        "margin": "0.25in",
        "inner_margin": "0.375in",
        "inner_margin_above": {150: "0.5in", 300: "0.625in", 500: "0.75in", 700: "0.875in"},
        "bound": True,
        "min_pages": 24,
        "max_pages": 828,
        "max_pages_on": {"8.5x11in": 590},
        "min_paper": "4x6in",
        "max_paper": "8.5x11.69in",
        "min_line": "0.75pt",
        "min_text": "7pt",
    },
}
