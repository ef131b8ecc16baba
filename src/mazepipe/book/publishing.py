"""A book's files, all from one layout: the PDF, a picture of each page, the index and the contact sheet."""

import glob
import json
from collections.abc import Callable, Iterable, Mapping
from pathlib import PurePosixPath
from typing import BinaryIO

from mazepipe.book import text_pages
from mazepipe.book.contact_sheet import ContactSheet, compare_sheets
from mazepipe.book.corridors import check_corridors
from mazepipe.book.edition import Edition
from mazepipe.book.maze_pages import maze_page
from mazepipe.book.pagination import Kind, Page
from mazepipe.drawing.backends.pdf import PdfWriter
from mazepipe.drawing.backends.pdf_comparison import compare_pdfs
from mazepipe.drawing.backends.svg import to_svg, without_events
from mazepipe.drawing.scene import Shape
from mazepipe.extension.kinds import Output
from mazepipe.extension.plugin import compare_lines
from mazepipe.text import counted

LAYOUTS: Mapping[Kind, Callable[[Edition, Page], Iterable[Shape]]] = {
    "title": text_pages.title_page,
    "copyright": text_pages.copyright_page,
    "contents": text_pages.contents_page,
    "instructions": text_pages.instructions_page,
    "chapter": text_pages.chapter_page,
    "puzzles": maze_page,
    "answers": maze_page,
    "blank": lambda edition, page: (),
}


def publish(edition: Edition, path: str, output: Output) -> None:
    check_corridors(edition)
    pdf_path, sheet, pages = PurePosixPath(path.replace("\\", "/")), edition.sheet, edition.pages
    # Each file bears the book's name, so that two books can share a folder.
    digits = max(3, len(str(len(pages))))
    page_files = [f"pages/{pdf_path.stem}-{page.number:0{digits}}.svg" for page in pages]
    pdf, contact_sheet = PdfWriter(edition.typeface), ContactSheet(len(pages), sheet.width, sheet.height)
    for page, file in zip(pages, page_files, strict=True):
        scene = sheet.scene(page, list(LAYOUTS[page.kind](edition, page)))
        pdf.add_scene(scene)
        contact_sheet.add(page.number, svg := to_svg(scene, edition.typeface))
        output.write(str(pdf_path.parent / file), svg)
    output.write(str(pdf_path.with_name(f"{pdf_path.stem}-contact-sheet.png")), contact_sheet.png())
    output.write(str(pdf_path.with_suffix(".json")), _index(edition, page_files))
    output.write(path, pdf.finish())
    for length in (3, 4):
        output.remove_leftovers(f"{glob.escape(str(pdf_path.parent / 'pages' / pdf_path.stem))}-{'[0-9]' * length}.svg")
    output.note(f"{path}: {counted(len(edition.puzzles), 'puzzle')} in {len(pages)} pages of {edition.options.paper}")


def _index(edition: Edition, page_files: list[str]) -> str:
    puzzles = [
        {
            "number": number,
            "set": puzzle.set_name,
            "index": puzzle.position,
            "difficulty": puzzle.difficulty,
            "level": edition.level(number),
            "page": edition.puzzle_page[number],
            "answer_page": edition.answer_page[number],
        }
        for number, puzzle in edition.puzzles.items()
    ]
    pages = [
        {"page": page.number, "kind": page.kind, "file": file}
        for page, file in zip(edition.pages, page_files, strict=True)
    ]
    index = {
        "format": "mazepipe.book",
        "version": 1,
        "title": edition.options.title,
        "puzzles": puzzles,
        "pages": pages,
    }
    return json.dumps(index, indent=2, ensure_ascii=False) + "\n"


def compare_files(stored: BinaryIO, fresh: BinaryIO) -> str | None:
    """Compare any of a book's files. The fresh one's first bytes tell which it is."""
    beginning = fresh.read(4)
    fresh.seek(0)
    if beginning.startswith(b"{"):
        return None if json.load(stored) == json.load(fresh) else "it lists other puzzles or pages"
    if beginning == b"<svg":
        return compare_lines(without_events(stored), fresh) and "the page differs"
    return (compare_pdfs if beginning == b"%PDF" else compare_sheets)(stored, fresh)
