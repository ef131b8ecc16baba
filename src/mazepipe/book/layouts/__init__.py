"""The ways to lay out a book's pages, of which a theme's design chooses one."""

from mazepipe.book.layouts.bold import BoldLayout
from mazepipe.book.layouts.classic import Layout
from mazepipe.book.layouts.playful import PlayfulLayout
from mazepipe.book.sheet import Sheet

LAYOUTS = {"classic": Layout, "playful": PlayfulLayout, "bold": BoldLayout}


def layout_of(sheet: Sheet) -> Layout:
    return LAYOUTS[sheet.design.layout](sheet)
