"""Draws the pictures of docs/designed-mazes.md."""

from io import BytesIO
from pathlib import Path
from typing import Any

from PIL import Image

import mazepipe

IMAGES = Path(__file__).parents[1] / "images"
GAP = 16


def solved(size: int, **generate: Any) -> mazepipe.Maze:
    config = {"seed": 3, "grid": {"width": size, "height": size}, "pipeline": [{"generate": generate}, "solve"]}
    return next(mazepipe.Pipeline(config).mazes())


def side_by_side(name: str, pngs: list[bytes]) -> None:
    pictures = [Image.open(BytesIO(png)) for png in pngs]
    width, height = pictures[0].size
    strip = Image.new("RGB", (len(pictures) * (width + GAP) - GAP, height), "white")
    for place, picture in enumerate(pictures):
        strip.paste(picture, (place * (width + GAP), 0))
    strip.quantize(64).save(IMAGES / name, optimize=True)


if __name__ == "__main__":
    levels = [solved(24, algorithm="designed", level=level) for level in ("easy", "medium", "hard", "expert")]
    side_by_side("designed-levels.png", [mazepipe.render(maze, "png", cell_size=12, solution=True) for maze in levels])
    star = solved(50, algorithm="hidden_picture", picture="star")
    side_by_side(
        "hidden-picture.png", [mazepipe.render(star, "png", cell_size=10, solution=each) for each in (False, "fill")]
    )
