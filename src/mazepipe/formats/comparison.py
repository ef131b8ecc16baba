"""Comparisons for `--check` that look at content, and not at how it happens to be stored."""

import json
from collections.abc import Iterable
from itertools import zip_longest
from typing import Any, BinaryIO

CONTENT = {
    "grid": "grid",
    "cells": "grid",
    "geometry": "cell shapes",
    "blocked": "blocked cells",
    "crossings": "crossings",
    "passages": "walls",
    "openings": "openings",
    "start": "start",
    "goals": "goals",
    "solution": "solution",
    "layers": "layers",
}
"""The keys of a maze document that count, and what to call them."""


def compare_documents(stored: str, fresh: str) -> str | None:
    if stored == fresh:
        return None
    old, new = json.loads(stored), json.loads(fresh)
    if not isinstance(old, dict) or old.get("format") != new["format"]:
        raise ValueError("not a maze document")
    changed = {
        word: _detail(key, old.get(key), new.get(key)) for key, word in CONTENT.items() if old.get(key) != new.get(key)
    }
    return "it differs in " + ", ".join(word + detail for word, detail in changed.items()) if changed else None


def compare_in_order(stored: Iterable[str], fresh: Iterable[str]) -> str | None:
    """Compare two series of documents."""
    for number, (old, new) in enumerate(zip_longest(stored, fresh), 1):
        if old is None or new is None:
            return f"it has too {'few' if old is None else 'many'} mazes, from number {number} on"
        if difference := compare_documents(old, new):
            return f"at maze {number}, {difference}"
    return None


def _detail(key: str, old: Any, new: Any) -> str:
    if key == "passages" and isinstance(old, list):
        return f" ({len({*map(str, old)} ^ {*map(str, new)})} passages)"
    return f" ({json.dumps(old)}, should be {json.dumps(new)})" if key in ("cells", "grid", "start") else ""


def compare_pixels(stored: BinaryIO, fresh: BinaryIO) -> str | None:
    """Compare two pictures, or two animations frame by frame."""
    from PIL import Image, ImageSequence

    from mazepipe.drawing.image_files import pillow_limit

    with pillow_limit(None):  # only our own picture's size is ever decoded
        old, new = Image.open(stored), Image.open(fresh)
    if old.size != new.size:
        return f"it is {old.width}x{old.height} pixels, and should be {new.width}x{new.height}"
    if (frames := getattr(old, "n_frames", 1)) != (expected := getattr(new, "n_frames", 1)):
        return f"it has {frames} frames, and should have {expected}"
    for before, after in zip(ImageSequence.Iterator(old), ImageSequence.Iterator(new), strict=True):
        if before.convert("RGBA").tobytes() != after.convert("RGBA").tobytes():
            return "its pixels differ"
        if before.info.get("duration") != after.info.get("duration"):
            return "its timing differs"
    return None
