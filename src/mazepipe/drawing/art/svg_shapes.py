"""The drawing in an SVG file, as fills and strokes in flat, opaque colors."""

import io
from collections.abc import Iterator
from typing import NamedTuple

import svgelements as svg

from mazepipe.drawing.art.svg_source import drawing_only, share
from mazepipe.drawing.boxes import Box
from mazepipe.drawing.scene import Curve, Fill, Line, Shape, Step, Stroke
from mazepipe.drawing.units import mix
from mazepipe.errors import InputError
from mazepipe.model.lattice import Point

FAINTEST = 0.2
"""A fainter shape is a glow or a shadow, and looks better left out than made solid."""


def svg_shapes(data: bytes) -> list[Shape]:
    try:
        document = svg.SVG.parse(io.BytesIO(drawing_only(data)), reify=False)
        parts = [_Part(each, opacity, lines) for each, opacity in _visible(document, 1) if (lines := _lines(each))]
        page, painting = Box(0, 0, document.width, document.height), _Painting()
        has_page = document.viewbox or "width" in document.values["attributes"]
        for part in [part for part in parts if has_page and part.box.meets(page)] or parts:
            painting.add(part)
    except InputError:
        raise
    except RecursionError:
        raise InputError("its parts are nested too deeply, or use each other in a circle") from None
    except Exception as error:  # svgelements raises many types for a damaged file
        raise InputError(f"the drawing is damaged ({error or type(error).__name__})") from None
    return painting.shapes


def _visible(element: svg.SVGElement, opacity: float) -> Iterator[tuple[svg.Shape, float]]:
    opacity *= share(element.values.get("attributes", {}).get("opacity", "1"))
    if isinstance(element, svg.Shape):
        if element.values.get("visibility") not in ("hidden", "collapse"):
            yield element, opacity
    elif isinstance(element, list):
        for child in element:
            yield from _visible(child, opacity)


class _Part(NamedTuple):
    element: svg.Shape
    opacity: float
    lines: list[Line]

    @property
    def box(self) -> Box:
        return Box.around(step[:2] for line in self.lines for step in line)


class _Painting:
    def __init__(self) -> None:
        self.shapes: list[Shape] = []
        self._areas: list[tuple[Box, str]] = []

    def add(self, part: _Part) -> None:
        (element, opacity, lines), box = part, part.box
        if color := self._solid(element.fill, opacity, box):
            self.shapes.append(Fill("art", lines, color, even_odd=element.values.get("fill-rule") == "evenodd"))
            self._areas.append((box, color))
        if (width := element.implicit_stroke_width) and (color := self._solid(element.stroke, opacity, box)):
            self.shapes.append(Stroke("art", lines, color, abs(width)))

    def _solid(self, paint: svg.Color | None, opacity: float, box: Box) -> str | None:
        """Printers refuse transparency, so a see-through color is mixed with what seems to lie under it."""
        if paint is None or paint.value is None or (opacity := opacity * paint.opacity) < FAINTEST:
            return None
        if opacity == 1:
            return str(paint.hexrgb)
        beneath = (color for area, color in reversed(self._areas) if area.joined(box) == area)
        return mix(next(beneath, "#ffffff"), paint.hexrgb, opacity)


def _lines(element: svg.Shape) -> list[Line]:
    lines: list[list[Step]] = []
    for segment in abs(svg.Path(element)).segments():
        if isinstance(segment, svg.Move) or not lines:
            lines.append([_point(segment.end)])
        else:
            lines[-1] += _steps(segment)
    return [tuple(line) for line in lines if len(line) > 1]


def _steps(segment: svg.PathSegment) -> Iterator[Step]:
    match segment:
        case svg.Arc():
            for curve in segment.as_cubic_curves():
                yield from _steps(curve)
        case svg.CubicBezier():
            yield Curve(*_point(segment.end), _point(segment.control1), _point(segment.control2))
        case svg.QuadraticBezier():
            first, second = (end + (segment.control - end) * (2 / 3) for end in (segment.start, segment.end))
            yield Curve(*_point(segment.end), _point(first), _point(second))
        case _:
            yield _point(segment.end)


def _point(point: svg.Point) -> Point:
    if not abs(point.x) + abs(point.y) < 1e9:
        raise InputError("the drawing has a point that lies impossibly far away")
    return float(point.x), float(point.y)
