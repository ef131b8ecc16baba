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
        import numpy as np

        pixels = self.pixels()
        rows, columns = (np.flatnonzero(pixels.any(axis=axis)) for axis in (1, 0))
        if not len(rows):
            raise InputError("the mask is blank: it has no letter, and no dark or opaque pixel")
        return pixels[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]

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
