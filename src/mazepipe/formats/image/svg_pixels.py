"""An SVG as pixels. Only its shapes are drawn, so nothing that it names is fetched or run."""

import io
from typing import NoReturn
from xml.etree import ElementTree
from xml.parsers import expat

import resvg_py
from PIL import Image

from mazepipe.errors import InputError
from mazepipe.limits import SVG_BYTES, SVG_DEPTH, SVG_SHAPES

NAMESPACE = "http://www.w3.org/2000/svg"
KEPT = {"svg", "g", "a", "switch", "defs", "symbol", "use", "style", "linearGradient", "radialGradient", "stop"}
KEPT |= {"path", "line", "polyline", "polygon", "rect", "circle", "ellipse"}
SIDES = {250_000: 2000, 2_000_000: 4000, SVG_BYTES.most: 8000}
"""The pixels on the longer side, for a file of up to so many bytes. A larger file has finer walls."""


def svg_pixels(data: bytes) -> Image.Image:
    SVG_BYTES.check(len(data), "the SVG")
    root = _shapes_in(data)
    by_id = {element.get("id", ""): element for element in root.iter()}
    for element in root.iter():  # of two with one id, the renderer must not take another than is counted
        if by_id[element.get("id", "")] is not element:
            element.attrib.pop("id", None)
    _count_shapes(root, by_id, {}, 1)
    root.set("xmlns", NAMESPACE)
    side = next(pixels for size, pixels in SIDES.items() if len(data) <= size)
    try:
        text = ElementTree.tostring(root, "unicode")
        png = resvg_py.svg_to_bytes(text, width=side, height=side, dpi=96, skip_system_fonts=True)
    except ValueError as error:
        raise InputError(f"the SVG cannot be drawn ({error})") from None
    return Image.open(io.BytesIO(png)).convert("RGBA")


def _shapes_in(data: bytes) -> ElementTree.Element:
    """The tree of the elements that are KEPT, with their names bare of any prefix."""
    parser, builder = expat.ParserCreate(), ElementTree.TreeBuilder()
    is_kept: list[bool] = []

    def start(name: str, attributes: dict[str, str]) -> None:
        tag = name.removeprefix("svg:")
        if not is_kept and tag != "svg":
            raise InputError("it is XML, but no SVG")
        is_kept.append(tag in KEPT and all(is_kept[-1:]))
        SVG_DEPTH.check(len(is_kept), "the SVG")
        if is_kept[-1]:
            named = {key.removeprefix("xlink:"): value for key, value in attributes.items()}
            builder.start(tag, {key: value for key, value in named.items() if ":" not in key and key != "xmlns"})

    def end(name: str) -> None:
        if is_kept.pop():
            builder.end(name.removeprefix("svg:"))

    def refuse_entity(*declaration: object) -> NoReturn:
        raise InputError("the SVG declares entities", suggestion="save it as plain SVG", line=parser.CurrentLineNumber)

    parser.StartElementHandler, parser.EndElementHandler, parser.EntityDeclHandler = start, end, refuse_entity
    parser.CharacterDataHandler = lambda text: builder.data(text) if is_kept[-1] else None
    try:
        parser.Parse(data.lstrip(), True)
    except expat.ExpatError as error:
        fault = f"the SVG is damaged or cut off ({expat.ErrorString(error.code)})"
        raise InputError(fault, line=error.lineno, column=error.offset + 1) from None
    except InputError:
        raise
    except (LookupError, ValueError):
        raise InputError("the SVG's encoding is unknown", suggestion="save it as UTF-8") from None
    return builder.close()


def _count_shapes(
    element: ElementTree.Element, by_id: dict[str, ElementTree.Element], known: dict[int, int], depth: int
) -> int:
    """With each `use` as a copy of what it names, since a few of those can stand for billions."""
    SVG_DEPTH.check(depth, "the SVG")
    if id(element) not in known:
        used = by_id.get(element.get("href", "").strip()[1:] or "#") if element.tag == "use" else None
        parts = [*element, *([] if used is None else [used])]
        own = 1 + len(element.get("d", element.get("points", ""))) // 10
        known[id(element)] = own + sum(_count_shapes(part, by_id, known, depth + 1) for part in parts)
        SVG_SHAPES.check(known[id(element)], "the SVG")
    return known[id(element)]
