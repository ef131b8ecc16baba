"""Loading bytes, and pictures of mazes as other programs draw them."""

import io
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw
from support import REGISTRY

import mazepipe

SAMPLES = Path(__file__).parent / "samples"
FOLDER = tempfile.TemporaryDirectory()


def load(content, name="maze.txt", **options):
    path = Path(FOLDER.name) / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return mazepipe.load(path, registry=REGISTRY, **options)


def walls_of(maze):
    return maze.grid.kind, maze.grid.width, maze.grid.height, list(maze.grid.blocked), list(maze.passages())


def tiles_of(maze):
    """A tile maze as lines of `#`, `.`, S and G."""
    assert maze.grid.kind == "tiles"
    signs = dict.fromkeys(maze.grid.blocked, "#") | dict.fromkeys(maze.goals, "G") | {maze.start: "S"}
    width = maze.grid.width
    return ["".join(signs.get(y * width + x, ".") for x in range(width)) for y in range(maze.grid.height)]


def encoded(image, format="PNG", **options):
    file = io.BytesIO()
    image.save(file, format, **{"compress_level": 1} if format == "PNG" else options)
    return file.getvalue()


def wall_segments(maze):
    width, height = maze.grid.width, maze.grid.height
    for y in range(height):
        for x in range(width):
            corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y)]
            for side in range(4):
                if not maze.open_sides[y * width + x] >> side & 1:
                    yield sorted(corners[side : side + 2])


def drawing(maze, cell=24, wall=2, margin=12, ink="black", paper="white", caps="square", floor=None, mode="RGB"):
    across, down = cell if isinstance(cell, tuple) else (cell, cell)
    size = maze.grid.width * across + wall + 2 * margin, maze.grid.height * down + wall + 2 * margin
    image = Image.new(mode, size, paper)
    pen = ImageDraw.Draw(image)
    for number in maze.grid.cells if floor else ():
        y, x = divmod(number, maze.grid.width)
        left, top = margin + x * across + wall // 2, margin + y * down + wall // 2
        pen.rectangle((left, top, left + across - 1, top + down - 1), floor(number / maze.grid.size))
    for ends in wall_segments(maze):
        (left, top), (right, bottom) = corners = [(margin + x * across, margin + y * down) for x, y in ends]
        dx, dy = (0, 0) if caps == "square" else (wall // 2, 0) if top == bottom else (0, wall // 2)
        pen.rectangle((left + dx, top + dy, right + wall - 1 - dx, bottom + wall - 1 - dy), ink)
        for x, y in corners if caps == "round" else ():
            pen.ellipse((x, y, x + wall - 1, y + wall - 1), ink)
    return image


def scaled(image, factor, method=Image.Resampling.LANCZOS):
    return image.resize((round(image.width * factor), round(image.height * factor)), method)
