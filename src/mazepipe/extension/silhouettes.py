"""The base class of masks that come with a drawing."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from mazepipe.extension.pixel_masks import PixelMask

if TYPE_CHECKING:
    from mazepipe.drawing.scene import Shape
    from mazepipe.model.masking import Flags


class Silhouette(PixelMask):
    """All that an SVG file paints."""

    file: ClassVar[Path]

    def art(self) -> Sequence[Shape]:
        return _read(self.file)[0]

    def pixels(self) -> Flags:
        return _read(self.file)[1]


@lru_cache(maxsize=64)
def _read(file: Path) -> tuple[Sequence[Shape], Flags]:
    from mazepipe.drawing.art.picture import read_art
    from mazepipe.shapes.painting import covered

    shapes = read_art(file).shapes
    return shapes, covered(shapes)
