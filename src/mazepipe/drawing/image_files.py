"""Opening users' pictures, for art, masks and loaders alike."""

import io
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from PIL import Image, ImageOps, UnidentifiedImageError

from mazepipe.errors import InputError
from mazepipe.limits import INPUT_PIXELS

FORMATS = ("PNG", "GIF", "BMP", "JPEG", "WEBP", "TIFF", "PPM")
PLAIN_MODES = ("1", "L", "LA", "P", "RGB", "RGBA")
_CHANGING_THE_LIMIT = threading.RLock()


@contextmanager
def pillow_limit(pixels: int | None) -> Iterator[None]:
    """Pillow's own limit on the size of a picture is lower than ours, and the whole process shares it."""
    with _CHANGING_THE_LIMIT:
        usual, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, pixels
        try:
            yield
        finally:
            Image.MAX_IMAGE_PIXELS = usual


def open_image(data: bytes) -> Image.Image:
    """Decode a picture, upright and with 8 bits a channel, once its header has shown it to be within the limit."""
    try:
        with pillow_limit(INPUT_PIXELS.most), warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(io.BytesIO(data), formats=FORMATS)
            INPUT_PIXELS.check(image.width * image.height, "the picture")
            image.load()
            ImageOps.exif_transpose(image, in_place=True)
            if image.mode.startswith("I"):
                image = image.point(lambda level: level / 257).convert("L")
            elif image.mode not in PLAIN_MODES:
                image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise InputError(f"the picture has too many pixels; the limit is {INPUT_PIXELS.most:,}") from None
    except UnidentifiedImageError:
        raise InputError(f"not a picture in a format that we read ({', '.join(FORMATS)})") from None
    except Exception as error:  # Pillow's decoders raise many types for a damaged file
        raise InputError(f"the picture is damaged or cut off ({error})") from None
    return image
