"""Writes the pictures of docs/layers.md."""

import io
from pathlib import Path

from PIL import Image

import mazepipe

ROOT = Path(__file__).parents[2]
IMAGES = ROOT / "docs" / "images"


def labeled(labels: object) -> Image.Image:
    stages = [{"generate": "wilson"}, "entrances", "solve", {"labels": labels}]
    [maze] = mazepipe.Pipeline({"seed": 3, "grid": {"width": 8, "height": 8}, "pipeline": stages}).mazes()
    return Image.open(io.BytesIO(mazepipe.render(maze, "png", cell_size=40, solution=True)))


if __name__ == "__main__":
    word, count = labeled("ELEPHANT"), labeled({"count_by": 3})
    both = Image.new("RGB", (word.width + count.width, word.height))
    both.paste(word)
    both.paste(count, (word.width, 0))
    both.save(IMAGES / "labels.png")
    [dungeon] = mazepipe.Pipeline(ROOT / "configs" / "dungeon.yaml").mazes()
    mazepipe.save(dungeon, IMAGES / "dungeon.png", cell_size=40, solution=True)
