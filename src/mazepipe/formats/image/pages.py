"""Any picture or page as pixels: what Pillow reads, and also SVG, PDF and the HEIC of phones."""

import io
import math

from PIL import Image

from mazepipe.drawing.image_files import open_image
from mazepipe.errors import InputError, missing_extra
from mazepipe.formats.detection import is_heic, is_pdf, is_svg
from mazepipe.limits import INPUT_PIXELS, PAGES

PDF_DPI = 200
MOST_PAGE_PIXELS = 16_000_000
"""A page that is larger than this at PDF_DPI is drawn coarser."""


def open_page(data: bytes, page: int = 1) -> Image.Image:
    if is_pdf(data):
        return pdf_page(data, page)
    if page != 1:
        raise InputError(f"it has no page {page}, since it is no PDF")
    if is_svg(data):
        from mazepipe.formats.image.svg_pixels import svg_pixels

        return svg_pixels(data)
    return _from_heic(data) if is_heic(data) else open_image(data)


def pdf_page(data: bytes, number: int) -> Image.Image:
    """Forms are not set up, so no script in the file runs."""
    try:
        import pypdfium2
    except ImportError:
        raise missing_extra("reading a PDF", "photos") from None
    try:
        with pypdfium2.PdfDocument(data) as document:
            PAGES.check(len(document), "the PDF")
            if number > len(document):
                raise InputError(f"it has no page {number}; its last page is {len(document)}")
            page = document[number - 1]
            width, height = (max(side, 1) for side in page.get_size())
            for picture in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]):
                INPUT_PIXELS.check(math.prod(picture.get_px_size()), "a picture on the page")
            scale = min(PDF_DPI / 72, math.sqrt(MOST_PAGE_PIXELS / (width * height)), 20_000 / max(width, height))
            image: Image.Image = page.render(scale).to_pil().convert("RGB")
    except pypdfium2.PdfiumError as error:
        raise InputError(f"the PDF is damaged, cut off or locked ({error})") from None
    image.info["dpi"] = 72 * scale, 72 * scale
    return image


def _from_heic(data: bytes) -> Image.Image:
    try:
        import pillow_heif
    except ImportError:
        raise missing_extra("reading a HEIC photo", "photos") from None
    try:
        file = pillow_heif.open_heif(io.BytesIO(data))
        INPUT_PIXELS.check(math.prod(file.size), "the picture")
        image: Image.Image = file.to_pillow()
    except InputError:
        raise
    except (ValueError, EOFError, SyntaxError, RuntimeError, OSError) as error:
        raise InputError(f"the picture is damaged or cut off ({str(error).strip()})") from None
    return image
