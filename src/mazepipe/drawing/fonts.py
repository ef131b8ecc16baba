"""The one typeface that we draw with: Source Sans Pro, which covers Latin, Greek and Cyrillic."""

from __future__ import annotations

from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

FAMILY = "Source Sans Pro"


def font_path(weight: str = "Regular") -> Path:
    """The file of one weight: Light, Regular, Semibold, Bold or Black."""
    package = find_spec("font_source_sans_pro")
    assert package is not None
    return Path(str(package.origin)).with_name("files") / f"SourceSansPro-{weight}.ttf"


@lru_cache(maxsize=16)
def raster_font(size: float, weight: str = "Regular") -> FreeTypeFont:
    from PIL import ImageFont

    # The other layout engine is not installed everywhere, and places letters differently.
    return ImageFont.truetype(font_path(weight), max(size, 1), layout_engine=ImageFont.Layout.BASIC)
