"""Growing, shrinking and filling a shape that is made of pixels."""

import numpy as np
from PIL import Image, ImageFilter

from mazepipe.model.masking import Flags

WIDEST_BLUR = 10
"""So that a picture of a few large pixels keeps its corners."""


def grown(shape: Flags, by: int) -> Flags:
    from scipy import ndimage  # only here, since it takes a fifth of a second to import

    return np.asarray(ndimage.maximum_filter(shape, 2 * by + 1, mode="constant"))


def shrunk(shape: Flags, by: int) -> Flags:
    return ~grown(~shape, by)


def enclosed(shape: Flags, gap: int = 0) -> Flags:
    """The shape with all that it encloses, even where its outline has gaps of up to twice `gap`."""
    from scipy import ndimage

    free = ~grown(np.pad(shape, gap + 1), gap)
    parts, _ = ndimage.label(free)
    outside = parts == parts[0, 0]
    # Closing the gaps also fills every narrow notch, so only what borders on an enclosed part is added.
    added = grown(free & ~outside, 2 * gap) & ~grown(outside, gap)
    whole = shape | added[gap + 1 : -gap - 1, gap + 1 : -gap - 1]
    return enclosed(whole) if gap else whole


def resized(shape: Flags, columns: int, rows: int) -> Flags:
    """The shape at another size. Enlarged, its edge is smooth where it was a staircase."""
    image, step = Image.fromarray(shape).convert("L"), rows / len(shape)
    if step <= 1.5:
        return np.asarray(image.resize((columns, rows), Image.Resampling.BOX)) >= 128
    blur = ImageFilter.BoxBlur(int(min(step * 1.2, WIDEST_BLUR)))
    return np.asarray(image.resize((columns, rows), Image.Resampling.BILINEAR).filter(blur).filter(blur)) >= 128


def extent(shape: Flags) -> tuple[int, int, int, int]:
    """The left, top, right and bottom of a shape that is not blank."""
    rows, columns = (np.flatnonzero(shape.any(axis=axis)) for axis in (1, 0))
    return int(columns[0]), int(rows[0]), int(columns[-1]) + 1, int(rows[-1]) + 1


def mean_width(shape: Flags) -> float:
    """Of a shape that is made of strokes: twice its area over the length of its edge, in pixels."""
    padded = np.pad(shape, 1)
    return 2 * int(shape.sum()) / sum(int(np.diff(padded, axis=axis).sum()) for axis in (0, 1))
