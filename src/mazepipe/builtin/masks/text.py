from __future__ import annotations

import math
from typing import TYPE_CHECKING

from pydantic import Field

from mazepipe import InputError, PixelMask

if TYPE_CHECKING:
    from mazepipe.model.masking import Flags

WEIGHT = "Black"
LETTER_PIXELS = 256


class Text(PixelMask):
    """Letters, as in {text: HI}."""

    name = "text"
    main_option = "text"
    text: str = Field(min_length=1, max_length=200, description="Letters, on one line or several.")

    def pixels(self) -> Flags:
        import numpy as np
        from PIL import Image, ImageDraw

        from mazepipe.drawing.fonts import font_path, missing_characters, raster_font

        if missing := missing_characters(self.text, font_path(WEIGHT)):
            raise InputError(f"the font for text masks has no {' or '.join(map(repr, missing))}; use an image mask")
        font = raster_font(LETTER_PIXELS, WEIGHT)
        box = ImageDraw.Draw(Image.new("1", (1, 1))).multiline_textbbox((0, 0), self.text, font, align="center")
        image = Image.new("L", (math.ceil(box[2] - box[0]) + 1, math.ceil(box[3] - box[1]) + 1))
        ImageDraw.Draw(image).multiline_text((-box[0], -box[1]), self.text, 255, font, align="center")
        return np.asarray(image) >= 128
