from __future__ import annotations

from typing import TYPE_CHECKING

from pydantic import Field

from mazepipe import InputPath, PixelMask
from mazepipe.errors import in_file
from mazepipe.text import read_file

if TYPE_CHECKING:
    from mazepipe.model.masking import Flags


class Picture(PixelMask):
    """The shape in a picture, as in {image: cat.png}."""

    name = "image"
    main_option = "image"
    image: InputPath = Field(description="A picture whose dark or opaque part is inside.")

    def pixels(self) -> Flags:
        import numpy as np

        from mazepipe.formats.image.files import open_image

        data = read_file(self.image)
        with in_file(self.image):
            gray, alpha = open_image(data).convert("RGBA").convert("LA").split()
        opaque = np.asarray(alpha) >= 128
        return np.asarray(gray) < 128 if opaque.all() else opaque
