"""What can be refused before any maze is made."""

from collections.abc import Iterable, Mapping

from mazepipe.book.corridors import check_grid
from mazepipe.book.options import BookOptions, one_line
from mazepipe.book.pagination import paginate
from mazepipe.book.sheet import Sheet
from mazepipe.drawing.typeface import Typeface
from mazepipe.model.grid import Grid


def check_set(options: BookOptions, grid: Grid) -> None:
    typeface = options.typeface()
    _check_letters(
        typeface, [("the page numbers", "0123456789. "), *((f"`{name}`", text) for name, text in options.texts())]
    )
    options.rules.check_paper(options.paper)
    check_grid(Sheet(options, typeface, page_count=1), grid)


def check_sets(options: BookOptions, counts: Mapping[str, int]) -> None:
    _check_letters(options.typeface(), [(f"the name of the set {name!r}", name) for name in counts])
    paginate(options, counts)


def _check_letters(typeface: Typeface, texts: Iterable[tuple[str, str]]) -> None:
    for subject, text in texts:
        typeface.require(one_line(text), subject)
