"""Draws some pages of the example book, for the README and docs/books.md."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2
from PIL import Image, ImageFilter

import mazepipe

DOCS = Path(__file__).parents[1]
SCALE, GAP, GROUND, SHADOW = 0.6, 28, 232, 150
COLUMNS = 4


def chosen_pages(puzzles: list[dict]) -> list[int]:
    """The title page, a puzzle from each of six chapters, and a page of answers with two shapes on it."""
    return [1, *(puzzles[number - 1]["page"] for number in (3, 11, 22, 29, 39, 47)), puzzles[18]["answer_page"]]


def laid_out(pages: list[Image.Image]) -> Image.Image:
    width, height = pages[0].size
    across, down = width + GAP, height + GAP
    places = [(GAP + place % COLUMNS * across, GAP + place // COLUMNS * down) for place in range(len(pages))]
    picture = Image.new("L", (GAP + COLUMNS * across, places[-1][1] + down), GROUND)
    for x, y in places:
        picture.paste(SHADOW, (x, y + 3, x + width, y + height + 3))
    picture = picture.filter(ImageFilter.GaussianBlur(4))
    for page, place in zip(pages, places, strict=True):
        picture.paste(page, place)
    return picture


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        mazepipe.Pipeline(DOCS.parent / "configs/book.yaml").run(folder)
        book = pypdfium2.PdfDocument(Path(folder, "book.pdf").read_bytes())
        numbers = chosen_pages(json.loads(Path(folder, "book.json").read_text("utf-8"))["puzzles"])
    pages = [book[number - 1].render(SCALE * 4).to_pil().convert("L").reduce(4) for number in numbers]
    laid_out(pages).quantize(16).save(DOCS / "images/book.png", optimize=True)
