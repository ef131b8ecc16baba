"""Draws the pictures of docs/shapes.md."""

import io
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw

import mazepipe

IMAGES = Path(__file__).parents[1] / "images/shapes"
GAP = 24


def maze(grid: dict[str, object], height: int, **look: object) -> Image.Image:
    config = {"seed": 3, "grid": grid, "pipeline": ["generate", "entrances", "solve"]}
    png = mazepipe.render(next(mazepipe.Pipeline(config).mazes()), "png", cell_size=40, **look)
    return sized(Image.open(io.BytesIO(png)), height)


def organic(mask: object, cells: int) -> dict[str, object]:
    return {"kind": "organic", "cells": cells, "mask": mask}


def sized(picture: Image.Image, height: int) -> Image.Image:
    return picture.convert("RGB").resize((picture.width * height // picture.height, height), Image.Resampling.LANCZOS)


def save(name: str, *rows: list[Image.Image]) -> None:
    """In a table, each picture in the middle of its column."""
    widths = [max(picture.width for picture in column) + GAP for column in zip(*rows, strict=True)]
    sheet, top = Image.new("RGB", (sum(widths), sum(row[0].height + GAP for row in rows)), "white"), GAP // 2
    for row in rows:
        for place, picture in enumerate(row):
            sheet.paste(picture, (sum(widths[:place]) + (widths[place] - picture.width) // 2, top))
        top += row[0].height + GAP
    sheet.quantize(128, Image.Quantize.MAXCOVERAGE).save(IMAGES / f"{name}.png", optimize=True)


def clip_art() -> list[Image.Image]:
    """A mushroom as clip art, as a line drawing, as a stencil, and on a dark ground."""
    pictures = []
    for ground, cap, stem, spots, line in (
        ("white", "gold", "bisque", "white", "black"),
        ("white", "white", "white", "white", "black"),
        ("white", "black", "black", "white", "black"),
        ("navy", "gold", "bisque", "white", "gold"),
    ):
        pen = ImageDraw.Draw(picture := Image.new("RGB", (800, 800), ground))
        pen.rounded_rectangle((280, 380, 520, 760), 90, stem, line, 10)
        pen.chord((40, 40, 760, 860), 180, 360, cap, line, 10)
        for x, y in ((170, 250), (340, 130), (510, 250)):
            pen.ellipse((x, y, x + 120, y + 120), spots, line, 10)
        pictures.append(picture)
    return pictures


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    cat, square_cat = organic("cat", 80), {"width": 24, "height": 28, "mask": "cat"}
    cats = [maze(cat, 340, style="rounded", mask_art=shown) for shown in (True, False)]
    save("cat", [*cats, maze(square_cat, 340, mask_art=True)])
    save("sizes", [maze(organic("butterfly", cells), 260, style="rounded") for cells in (30, 150, 1500)])
    sophia = maze(organic({"text": "Sophia"}, 220), 240, style="rounded")
    save("names", [sophia], [maze({"width": 90, "height": 20, "mask": {"text": "Muhammad"}}, 130)])
    with TemporaryDirectory() as folder:
        pictures, mazes = clip_art(), []
        for number, picture in enumerate(pictures):
            picture.save(path := Path(folder, f"{number}.png"))
            mask = {"image": path, "inside": "enclosed" if picture is pictures[-1] else "auto"}
            mazes.append(maze(organic(mask, 70), 220, style="rounded", floor_color="#fff3d6"))
        save("pictures", [sized(picture, 120) for picture in pictures], mazes)


if __name__ == "__main__":
    main()
