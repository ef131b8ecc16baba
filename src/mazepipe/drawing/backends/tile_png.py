"""A PNG with one pixel for each tile, as huge mazes are saved. Pillow takes five times as long to write one."""

import io
import struct
from collections.abc import Iterator, Sequence

from isal import isal_zlib
from PIL import Image

from mazepipe.drawing.scene import Scene, Tiles

SIGNATURE = b"\x89PNG\r\n\x1a\n"
WITH_PALETTE, NO_FILTER, PER_METER = 3, b"\0", 1
METERS_PER_INCH = 0.0254
PIXELS_IN_A_STRIP = 1 << 20


def lone_tiles(scene: Scene) -> Tiles | None:
    """The scene's tiles, if they are all that it shows and each is one of its pixels."""
    match scene.shapes:
        case [Tiles(x=0, y=0, size=1) as tiles] if tiles.colors[0] == scene.background:
            return tiles if (scene.width, scene.width * scene.height) == (tiles.columns, len(tiles.tiles)) else None
    return None


def tiles_to_png(tiles: Tiles, dpi: int) -> bytes:
    colors, density = used_colors(tiles), round(dpi / METERS_PER_INCH)
    depth = next(bits for bits in (1, 2, 4, 8) if len(colors) <= 1 << bits)
    header = struct.pack(">IIBBxxx", tiles.columns, len(tiles.tiles) // tiles.columns, depth, WITH_PALETTE)
    file, packer = io.BytesIO(), isal_zlib.compressobj(1)
    file.write(SIGNATURE + _chunk(b"IHDR", header))
    file.write(_chunk(b"PLTE", b"".join(bytes.fromhex(color[1:]) for color in colors)))
    file.write(_chunk(b"pHYs", struct.pack(">IIB", density, density, PER_METER)))
    for strip in _strips(tiles, depth):
        file.write(_chunk(b"IDAT", packer.compress(strip)))
    file.write(_chunk(b"IDAT", packer.flush()) + _chunk(b"IEND", b""))
    return file.getvalue()


def used_colors(tiles: Tiles) -> Sequence[str]:
    """Its colors up to the last that a tile has. Fewer colors take fewer bits."""
    last = next((color for color in range(len(tiles.colors) - 1, 0, -1) if color in tiles.tiles), 1)
    return tiles.colors[: last + 1]


def _chunk(kind: bytes, content: bytes) -> bytes:
    return len(content).to_bytes(4) + kind + content + isal_zlib.crc32(kind + content).to_bytes(4)


def _strips(tiles: Tiles, depth: int) -> Iterator[bytes]:
    """A few rows at a time, each behind its filter's byte."""
    step, packing = tiles.columns * max(PIXELS_IN_A_STRIP // tiles.columns, 1), "P" if depth == 8 else f"P;{depth}"
    for first in range(0, len(tiles.tiles), step):
        strip = tiles.tiles[first : first + step]
        rows = len(strip) // tiles.columns
        packed = Image.frombuffer("P", (tiles.columns, rows), strip, "raw", "P", 0, 1).tobytes("raw", packing)
        row = len(packed) // rows
        yield b"".join(NO_FILTER + packed[at : at + row] for at in range(0, len(packed), row))
