"""The base class of masks that are made of pixels."""

from __future__ import annotations

import math
from abc import abstractmethod
from functools import cached_property
from typing import TYPE_CHECKING

from mazepipe.errors import InputError
from mazepipe.extension.masks import Mask

if TYPE_CHECKING:
    from mazepipe.model.masking import Flags, Numbers


class PixelMask(Mask):
    """A mask that is drawn as pixels. Blank rows and columns around the shape are cut off."""

    @abstractmethod
    def pixels(self) -> Flags:
        """A NumPy array of rows, True inside the shape."""

    @cached_property
    def _cropped(self) -> Flags:
        from mazepipe.shapes.morphology import extent

        if not (pixels := self.pixels()).any():
            raise InputError(f"{self} is blank")
        left, top, right, bottom = extent(pixels)
        return pixels[top:bottom, left:right]

    def aspect(self) -> float:
        height, width = self._cropped.shape
        return float(width / height)

    def reach(self) -> float:
        height, width = self._cropped.shape
        return math.sqrt(width * width + height * height) / float(max(width, height))

    def contains(self, x: Numbers, y: Numbers) -> Flags:
        height, width = self._cropped.shape
        column, row = (x + 1) * width / 2 // 1, (y + 1) * height / 2 // 1
        inside: Flags = (column >= 0) & (column < width) & (row >= 0) & (row < height)
        inside[inside] = self._cropped[row[inside].astype(int), column[inside].astype(int)]
        return inside

    def sampled(self, columns: int, rows: int) -> Flags:
        from mazepipe.shapes.morphology import resized

        return resized(self._cropped, columns, rows)
