"""What can be refused before any maze is made."""

from collections.abc import Mapping

from mazepipe.book.corridors import check_grid
from mazepipe.book.cover.picture import check_picture
from mazepipe.book.layouts import layout_of
from mazepipe.book.options import BookOptions
from mazepipe.book.pagination import paginate
from mazepipe.book.sheet import Sheet
from mazepipe.book.wording import one_line
from mazepipe.errors import InputError, UnmetError
from mazepipe.model.grid import Grid
from mazepipe.options import suggestion
from mazepipe.text import counted


def check_set(options: BookOptions, grid: Grid) -> None:
    typeface = options.typeface()
    for name, text in options.texts():
        typeface.require(one_line(text), f"`{name}`")
    options.rules.check_paper(options.paper)
    check_grid(layout_of(Sheet(options, typeface, page_count=1)), grid)


def check_chapters(options: BookOptions, chapters: Mapping[str, Mapping[str, int]]) -> None:
    typeface, counts = options.typeface(), {chapter: sum(sets.values()) for chapter, sets in chapters.items()}
    set_names = [name for sets in chapters.values() for name in sets]
    for chapter, sets in chapters.items():
        typeface.require(one_line(chapter), f"the name of the {'set' if chapter in sets else 'chapter'} {chapter!r}")
    for name in options.prompts if isinstance(options.prompts, Mapping) else ():
        if name not in set_names:
            raise InputError(f"`prompts` names no set called {name!r}", suggestion=suggestion(name, set_names))
    typeface.require("".join(prompt for name in set_names for prompt in options.prompts_of(name)), "`prompts`")
    names, total = options.name_list(), sum(counts.values())
    for name in names:
        typeface.require(name, f"the name {name!r}")
    if len(names) > total:
        raise UnmetError(
            f"there are {len(names)} names and only {counted(total, 'puzzle')}",
            suggestion=f"raise `count` to make {len(names)} mazes or more",
        )
    paginate(options, counts)
    if cover := options.cover_options:
        if (cover.puzzle or 1) > total:
            raise InputError(f"`cover.puzzle` is {cover.puzzle}, and the book has {counted(total, 'puzzle')}")
        if cover.image:
            check_picture(options, cover.image)
