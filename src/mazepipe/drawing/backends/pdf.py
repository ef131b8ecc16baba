"""Scenes as the pages of a PDF: vector shapes and real text in embedded fonts, with no metadata or transparency."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fpdf import FPDF
from fpdf.fonts import TTFFont
from fpdf.output import OutputProducer

from mazepipe.drawing.scene import Arc, Fill, Line, Scene, Shape, Stroke, Text, Tiles, sweep, tile_fills
from mazepipe.drawing.typeface import Typeface
from mazepipe.drawing.units import Measure
from mazepipe.model.lattice import Point

WHITE = "#ffffff"


class _Anonymous(OutputProducer):
    def _add_info(self) -> None:  # type: ignore[override]
        """Leave out the dictionary of metadata, with its date."""


class PdfWriter(FPDF):
    """fpdf2 embeds the fonts and builds the file. We write the operators: its own calls are slow and do not kern."""

    def __init__(self, typeface: Typeface | None = None) -> None:
        super().__init__(unit="pt")
        self._chosen_typeface = typeface
        self.allow_images_transparency = self.render_color_fonts = False

    @cached_property
    def _typeface(self) -> Typeface:
        return self._chosen_typeface or Typeface.load()

    def file_id(self) -> None:
        """fpdf2's own rests on the time of day."""

    def add_scene(self, scene: Scene) -> None:
        self._scale = Measure(scene.millimeters, "mm").points if scene.millimeters else Measure(1).points
        self.add_page(format=(scene.width * self._scale, scene.height * self._scale))
        if scene.background not in (None, WHITE):
            self._out(f"{_color(scene.background or WHITE)} 0 0 {self.w:.2f} {self.h:.2f} re f")
        for shape in scene.shapes:
            self._draw(shape)

    def finish(self) -> bytes:
        for font in self.fonts.values():
            if isinstance(font, TTFFont) and font.is_cff and not font.is_cid_keyed:
                _make_truetype(font)
        return bytes(self.output(output_producer_class=_Anonymous))

    def _draw(self, shape: Shape) -> None:
        match shape:
            case Stroke(lines=lines) if lines:
                pen = f"{shape.width * self._scale:.3f} w {'1 J 1 j' if shape.rounded else '2 J 0 j'}"
                self._out(f"{_color(shape.color).upper()} {pen}\n{self._path(lines)}\nS")
            case Fill(outlines=outlines) if outlines:
                self._out(f"{_color(shape.color)}\n{self._path(outlines)}\nf")
            case Tiles():
                for fill in tile_fills(shape):
                    self._draw(fill)
            case Text():
                self._write_text(shape)

    def _path(self, lines: Sequence[Line]) -> str:
        scale, height, commands = self._scale, self.h, []
        number = lru_cache(maxsize=1 << 12)("{:.2f}".format)  # walls line up, so the same coordinates recur

        def place(point: Point | Arc) -> str:
            return f"{number(point[0] * scale)} {number(height - point[1] * scale)}"

        for line in lines:
            commands.append(f"{place(line[0])} m")
            for last, step in pairwise(line):
                if isinstance(step, Arc):
                    commands += [f"{' '.join(map(place, curve))} c" for curve in _curves(last[:2], step)]
                else:
                    commands.append(f"{place(step)} l")
        return "\n".join(commands)

    def _write_text(self, text: Text) -> None:
        font = self._typeface.font(text.bold)
        key = "regular" if font is self._typeface.regular else "bold"
        if key not in self.fonts:
            self.add_font(key, fname=font.path)
        embedded, kerned, run = self.fonts[key], "", ""
        for char, following in pairwise([*text.text, ""]):
            run += char
            kerning = font.kerning(char, following)
            if kerning or not following:
                kerned += embedded.encode_text(run).removesuffix(" Tj")
                kerned += f"{-1000 * kerning / font.units_per_em:.1f}" if kerning else ""
                run = ""
        choice = self._set_font_for_page(embedded, text.size * self._scale, wrap_in_text_object=False)
        x, y = self._typeface.left(text) * self._scale, self.h - text.baseline * self._scale
        self._out(f"{_color(text.color)} BT {choice} {x:.2f} {y:.2f} Td [{kerned}] TJ ET")


def _make_truetype(font: TTFFont) -> None:
    """Convert the letters in use. fpdf2 embeds most .otf files under the label of TrueType, which is not valid."""
    file, used = font.ttfont, set(font.subset.get_all_glyph_names())
    outlines, glyphs = file.getGlyphSet(), {}
    for name in file.getGlyphOrder():
        pen = TTGlyphPen(None)
        if name in used:
            outlines[name].draw(Cu2QuPen(pen, max_err=0.5, reverse_direction=True))
        glyphs[name] = pen.glyph()
    for table in {"CFF ", "CFF2", "VORG"} & {*file.keys()}:
        del file[table]
    file.sfntVersion = "\0\1\0\0"
    builder = FontBuilder(font=file)
    builder.isTTF = True
    builder.setupGlyf(glyphs)
    builder.setupMaxp()


def _color(color: str) -> str:
    """The operator that sets the fill color. Grays are given as such, so that a press uses black ink alone."""
    levels = [f"{level / 255:.3g}" for level in bytes.fromhex(color[1:])]
    return f"{levels[0]} g" if len(set(levels)) == 1 else f"{' '.join(levels)} rg"


def _curves(start: Point, arc: Arc) -> Iterator[tuple[Point, Point, Point]]:
    """An arc as Bézier curves, none over an eighth of a circle: two handles and an end for each."""
    radius, first, change = sweep(start, arc)
    pieces = math.ceil(abs(change) / (math.tau / 8) - 1e-6) or 1
    handle = 4 / 3 * math.tan(change / pieces / 4)

    def point(piece: int, along: float) -> Point:
        angle = first + change * piece / pieces
        x, y = radius * math.cos(angle), radius * math.sin(angle)
        return arc.center[0] + x - y * along, arc.center[1] + y + x * along

    for piece in range(pieces):
        yield point(piece, handle), point(piece + 1, -handle), point(piece + 1, 0)
