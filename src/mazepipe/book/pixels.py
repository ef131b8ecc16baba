"""A page as pixels, made from its SVG, so that it shows just what the printer gets."""

import io

import resvg_py
from PIL import Image


def page_image(svg: str, width: int, height: int) -> Image.Image:
    """The SVG's text must be outlines."""
    png = resvg_py.svg_to_bytes(svg, width=width, height=height, dpi=96, skip_system_fonts=True, background="#ffffff")
    return Image.open(io.BytesIO(png)).convert("RGB").resize((width, height))  # it keeps the proportions to the pixel
