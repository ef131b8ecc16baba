"""Text in any script, shaped by HarfBuzz into letters with outlines. Every back end sets text alike from it."""

from __future__ import annotations

import io
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import uharfbuzz as harfbuzz
from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont

from mazepipe.drawing.fonts import font_path
from mazepipe.drawing.runs import Run, runs
from mazepipe.drawing.scene import Text
from mazepipe.errors import InputError
from mazepipe.text import read_file

EM = 1000
"""Letters are measured in thousandths of the text's size, with y up."""
SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
DIRECTION_MARKS = dict.fromkeys(map(ord, "\N{LEFT-TO-RIGHT MARK}\N{RIGHT-TO-LEFT MARK}"))
USE_BITS, NO_EMBEDDING, NO_SUBSETS, BITMAPS_ONLY = 0xE, 0x2, 0x100, 0x200
"""What a font's license allows, in the `fsType` of its OS/2 table."""


@dataclass(frozen=True)
class Letter:
    """What a reader takes for one letter. It may stand for several characters, and be made of several glyphs."""

    text: str
    font: Font
    glyphs: tuple[tuple[int, int, int], ...]
    """Each one's number and place, in the font's own units."""
    is_right_to_left: bool

    @cached_property
    def width(self) -> float:
        """Before kerning."""
        return sum(self.font.shaper.get_glyph_h_advance(glyph) for glyph, _, _ in self.glyphs) * self.font.scale

    def draw(self, pen: Any) -> None:
        scale = self.font.scale
        for glyph, x, y in self.glyphs:
            self.font.draw(glyph, TransformPen(pen, (scale, 0, 0, scale, x * scale, y * scale)))

    @cached_property
    def path_data(self) -> str:
        self.draw(pen := SVGPathPen(None, lambda value: f"{round(value, 1):g}"))
        return str(pen.getCommands())

    @cached_property
    def bounds(self) -> tuple[float, float, float, float] | None:
        self.draw(pen := BoundsPen(None))
        return pen.bounds or None


class Shaped(NamedTuple):
    """A line of text: its letters from left to right, each with where it begins."""

    letters: list[tuple[Letter, float]]
    width: float


class Font:
    def __init__(self, path: Path, data: bytes) -> None:
        self.path = path
        if path.suffix.lower() not in SUFFIXES:
            raise InputError(f"{path} should be a TrueType or OpenType font, ending in {', '.join(SUFFIXES)}")
        try:
            self._file = file = TTFont(io.BytesIO(data), fontNumber=0, lazy=True)
            self.name: str = file["name"].getBestFullName() or path.stem
            self.family: str = file["name"].getBestFamilyName() or self.name
            self.weight: int = file["OS/2"].usWeightClass if "OS/2" in file else 400
            self.scale: float = EM / file["head"].unitsPerEm
            self.rights: int = file["OS/2"].fsType if "OS/2" in file else 0
            self._outlines = file.getGlyphSet()
        except Exception as error:  # fontTools raises many types for a damaged file
            raise InputError(f"{path} is not a font that we can read ({error})") from None
        if self.rights & USE_BITS == NO_EMBEDDING or self.rights & (NO_SUBSETS | BITMAPS_ONLY):
            raise InputError(
                f"the license of the font {self.name} ({path}) forbids embedding its letters in a document "
                f"(its fsType is {self.rights})",
                suggestion="choose another font, or ask its maker for a copy that allows it",
            )
        self.shaper = harfbuzz.Font(harfbuzz.Face(data))
        self._letters: dict[Letter, Letter] = {}

    def has(self, char: str) -> bool:
        return bool(self.shaper.get_nominal_glyph(ord(char)))

    def draw(self, glyph: int, pen: Any) -> None:
        self._outlines[self._file.getGlyphName(glyph)].draw(whole := DecomposingRecordingPen(self._outlines))
        whole.replay(pen)

    def shape(self, line: str, run: Run[Font]) -> Iterator[tuple[Letter, float]]:
        """The letters of one run of the line from left to right, each with how far it moves the pen."""
        buffer, is_right_to_left = harfbuzz.Buffer(), run.level % 2 == 1
        buffer.add_codepoints([*map(ord, line)], run.start, run.stop - run.start)
        buffer.direction, buffer.language = "rtl" if is_right_to_left else "ltr", "und"  # not the machine's own
        buffer.flags = harfbuzz.BufferFlags.REMOVE_DEFAULT_IGNORABLES
        buffer.guess_segment_properties()
        harfbuzz.shape(self.shaper, buffer)
        shaped = list(zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True))
        stops = dict(pairwise([*sorted({info.cluster for info, _ in shaped}), run.stop]))
        for start, cluster in groupby(shaped, lambda each: each[0].cluster):
            glyphs, advance = [], 0
            for info, place in cluster:
                glyphs.append((info.codepoint, advance + place.x_offset, place.y_offset))
                advance += place.x_advance
            text = line[start : stops[start]].translate(DIRECTION_MARKS)
            letter = Letter(text, self, tuple(glyphs), is_right_to_left)
            yield self._letters.setdefault(letter, letter), advance * self.scale


class Typeface:
    """A regular and a bold weight. In each, a character comes from the first font that has it."""

    def __init__(self, regular: Sequence[Font], bold: Sequence[Font], headings: Font | None = None) -> None:
        """`headings` sets each bold text that it has all the letters for."""
        self._fonts, self._headings = {False: regular, True: bold}, headings
        self.shape = lru_cache(maxsize=1 << 12)(self._shape)

    @classmethod
    def load(
        cls,
        regular: Path | None = None,
        bold: Path | None = None,
        fallbacks: Sequence[Path] = (),
        headings: Path | None = None,
    ) -> Typeface:
        """The named file, then our own typeface, then the fallbacks. A regular font with no bold one serves as both."""
        weights = [regular, font_path(), *fallbacks], [bold, regular, font_path("Bold"), *fallbacks]
        regulars, bolds = ([_loaded(path) for path in paths if path] for paths in weights)
        return cls(regulars, bolds, _loaded(headings) if headings else None)

    def require(self, text: str, subject: str) -> None:
        """Refuse a text that would come out with empty boxes."""
        fonts = self._fonts[False]
        visible = (char for char in dict.fromkeys(text) if not _is_invisible(char))
        if missing := [char for char in visible if char < " " or not any(font.has(char) for font in fonts)]:
            raise InputError(
                f"the font {fonts[0].name} lacks {_named(missing)} in {subject}",
                suggestion="name a font that has them as `font`, or in `fallback_fonts`",
            )

    def _shape(self, text: str, bold: bool) -> Shaped:
        letters, x, fonts = [], 0.0, self._fonts[bold]
        if bold and self._headings and all(map(self._headings.has, text)):
            fonts = [self._headings]
        for run in runs(text, list(self._font_of_each(text, fonts))):
            for letter, advance in run.font.shape(text, run):
                letters.append((letter, x))
                x += advance
        return Shaped(letters, x)

    @staticmethod
    def _font_of_each(text: str, fonts: Sequence[Font]) -> Iterator[Font]:
        font = fonts[0]
        for char in text:
            clings = char == " " or unicodedata.category(char).startswith("M")
            if not _is_invisible(char) and not (clings and font.has(char)):
                font = next((each for each in fonts if each.has(char)), font)
            yield font

    def width(self, text: str, size: float, bold: bool) -> float:
        return self.shape(text, bold).width * size / EM

    def left(self, text: Text) -> float:
        """Where the leftmost letter begins."""
        share = {"start": 0, "middle": 0.5, "end": 1}[text.anchor]
        return text.x - share * self.width(text.text, text.size, text.bold)

    def ink(self, text: Text) -> Iterator[tuple[float, float]]:
        """Two opposite corners of the box around each letter."""
        left, scale = self.left(text), text.size / EM
        for letter, offset in self.shape(text.text, text.bold).letters:
            if bounds := letter.bounds:
                for x, y in (bounds[:2], bounds[2:]):
                    yield left + (offset + x) * scale, text.baseline - y * scale


_parsed = lru_cache(maxsize=16)(Font)


def _loaded(path: Path) -> Font:
    return _parsed(path, read_file(path))


def _is_invisible(char: str) -> bool:
    """Joiners, direction marks and the like steer the shaping, and need no glyph."""
    return unicodedata.category(char) == "Cf" or "\N{VARIATION SELECTOR-1}" <= char <= "\N{VARIATION SELECTOR-16}"


def _named(characters: list[str]) -> str:
    names = [f"{char!r} (U+{ord(char):04X})" for char in characters[:8]]
    return ", ".join(names) + f" and {len(characters) - 8} more" * (len(characters) > 8)
