"""An SVG file cut down to its drawing, before a library expands it."""

import re
import xml.etree.ElementTree as ET
from collections.abc import Iterator
from functools import cache

from svgelements import Color

from mazepipe.errors import InputError
from mazepipe.limits import ART_ELEMENTS

SHAPES = {"path", "rect", "circle", "ellipse", "line", "polyline", "polygon"}
KEPT = SHAPES | {"svg", "g", "a", "switch", "defs", "symbol", "use", "style"}
"""Scripts, embedded and linked files, text, filters, masks and clipping are all left out."""
REFERENCE = re.compile(r"""url\(\s*['"]?([^)'"]*)['"]?\s*\)""")
FOREIGN_PAINT = "#b0b0b0"
"""For a pattern, or anything else that is no color."""


def drawing_only(data: bytes) -> bytes:
    """The SVG with only its shapes, each in a flat color."""
    try:
        root = ET.fromstring(data)
    except (ET.ParseError, LookupError, ValueError) as error:
        line = getattr(error, "position", (None,))[0]
        raise InputError(f"not an SVG file that can be read ({error})", line=line) from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    if root.tag != "svg":
        raise InputError(f"not an SVG file: it begins with <{root.tag}>")
    named = {f"#{element.get('id')}": element for element in root.iter() if "id" in element.attrib}

    def flat(text: str) -> str:
        return REFERENCE.sub(lambda found: _average(found[1], named), text)

    for element in list(_kept(root)):
        element[:] = [child for child in element if child.tag in KEPT]
        element.text = element.text and flat(element.text)
        element.attrib = {name: flat(value) for name, value in element.items()}
    _check_size(root)
    return bytes(ET.tostring(root))


def _kept(root: ET.Element) -> Iterator[ET.Element]:
    return (element for element in root.iter() if element.tag in KEPT)


def _link(element: ET.Element) -> str:
    return element.get("{http://www.w3.org/1999/xlink}href") or element.get("href", "")


def _average(name: str, named: dict[str, ET.Element]) -> str:
    """The one color that stands for a gradient, whose stops may be those of another."""
    seen = set()
    while name in named and name not in seen and not len(named[name]):
        seen.add(name)
        name = _link(named[name])
    stops = [_stop(stop) for stop in named.get(name, ()) if stop.tag == "stop"]
    if not stops:
        return FOREIGN_PAINT
    cover = sum(opacity for _, opacity in stops)
    levels = (sum(color[part] * opacity for color, opacity in stops) / (cover or 1) for part in range(3))
    return "#" + bytes([*map(round, levels), round(255 * cover / len(stops))]).hex()


def _stop(stop: ET.Element) -> tuple[tuple[int, int, int], float]:
    style = stop.attrib | dict(re.findall(r"([\w-]+)\s*:\s*([^;]+)", stop.get("style", "")))
    color = Color(style.get("stop-color", "black").strip())
    return (color.red or 0, color.green or 0, color.blue or 0), share(style.get("stop-opacity", "1"))


def share(text: str) -> float:
    """An opacity, which is a number or a percentage."""
    found = re.fullmatch(r"\s*(\d*\.?\d+(?:e-?\d+)?)(%?)\s*", str(text))
    return min(1, float(found[1]) / (100 if found[2] else 1)) if found else 1


def _check_size(root: ET.Element) -> None:
    """A few lines can use each other so often that the drawing never ends."""
    named = {f"#{element.get('id')}": element for element in root.iter()}

    @cache
    def size(element: ET.Element) -> int:
        used = named.get(_link(element)) if element.tag == "use" else None
        return 1 + sum(map(size, element)) + (0 if used is None else size(used))

    ART_ELEMENTS.check(size(root), "the drawing", "Simplify it, or save it as a PNG.")
