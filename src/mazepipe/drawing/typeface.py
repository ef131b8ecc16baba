"""A font file's letters: how wide they are, how they kern, and their outlines. PDF and SVG set text alike from it."""

from __future__ import annotations

import io
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.ttLib import TTFont

from mazepipe.drawing.fonts import font_path
from mazepipe.drawing.scene import Text
from mazepipe.errors import InputError
from mazepipe.text import read_file

SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
PAIR_LOOKUP, EXTENSION_LOOKUP = 2, 9
LISTED_PAIRS = 1


class Glyph(NamedTuple):
    """One letter in its font's units, with y up."""

    advance: float
    path_data: str
    bounds: tuple[float, float, float, float] | None


class Font:
    def __init__(self, path: Path, data: bytes) -> None:
        self.path = path
        if path.suffix.lower() not in SUFFIXES:
            raise InputError(f"{path} should be a TrueType or OpenType font, ending in {', '.join(SUFFIXES)}")
        try:
            file = TTFont(io.BytesIO(data), fontNumber=0, lazy=True)
            self.name: str = file["name"].getBestFullName()
            self.units_per_em: int = file["head"].unitsPerEm
            self._names: dict[int, str] = dict(file.getBestCmap())
            self._outlines = file.getGlyphSet()
            self._pair_lookups = list(_pair_lookups(file))
        except Exception as error:  # fontTools raises many types for a damaged file
            raise InputError(f"{path} is not a font that we can read ({error})") from None
        self.glyph = lru_cache(maxsize=None)(self._glyph)
        self.kerning = lru_cache(maxsize=None)(self._kerning)

    def require(self, text: str, subject: str) -> None:
        """Refuse a text that would come out with empty boxes, or backward."""
        characters = dict.fromkeys(text)
        if missing := [char for char in characters if ord(char) not in self._names or char < " "]:
            raise InputError(f"the font {self.name} lacks {_named(missing)} in {subject}; set `font` to one that fits")
        if backward := [char for char in characters if unicodedata.bidirectional(char) in ("R", "AL")]:
            raise InputError(f"{subject} has {_named(backward)}; text that runs from right to left cannot be set")

    def _glyph(self, char: str) -> Glyph:
        outline = self._outlines[self._names[ord(char)]]
        path, bounds = SVGPathPen(self._outlines, lambda value: f"{round(value, 1):g}"), BoundsPen(self._outlines)
        outline.draw(path)
        outline.draw(bounds)
        return Glyph(outline.width, path.getCommands(), bounds.bounds)

    def _kerning(self, char: str, following: str) -> int:
        """What the font adds to the space between two letters. After the last letter, `following` is empty."""
        if not following:
            return 0
        pair = self._names[ord(char)], self._names[ord(following)]
        return sum(_adjustment(tables, *pair) for tables in self._pair_lookups)

    def offsets(self, text: str) -> list[float]:
        """Where each letter begins, and then where the last one ends."""
        offsets = [0.0]
        for char, following in pairwise([*text, ""]):
            offsets.append(offsets[-1] + self.glyph(char).advance + self.kerning(char, following))
        return offsets

    def width(self, text: str, size: float) -> float:
        return self.offsets(text)[-1] * size / self.units_per_em


class Typeface(NamedTuple):
    regular: Font
    bold: Font

    @classmethod
    def load(cls, regular: Path | None = None, bold: Path | None = None) -> Typeface:
        """Our own typeface, unless files are named. A regular font with no bold one serves as both."""
        paths = regular or font_path(), bold or regular or font_path("Bold")
        return cls(*(_parsed(path, read_file(path)) for path in paths))

    def font(self, bold: bool) -> Font:
        return self.bold if bold else self.regular

    def left(self, text: Text) -> float:
        """Where the first letter begins."""
        share = {"start": 0, "middle": 0.5, "end": 1}[text.anchor]
        return text.x - share * self.font(text.bold).width(text.text, text.size)

    def ink(self, text: Text) -> Iterator[tuple[float, float]]:
        """Two opposite corners of the box around each letter."""
        font, left = self.font(text.bold), self.left(text)
        scale = text.size / font.units_per_em
        for char, offset in zip(text.text, font.offsets(text.text), strict=False):
            if bounds := font.glyph(char).bounds:
                for x, y in (bounds[:2], bounds[2:]):
                    yield left + (offset + x) * scale, text.baseline - y * scale


_parsed = lru_cache(maxsize=4)(Font)


def _named(characters: list[str]) -> str:
    names = [f"{char!r} (U+{ord(char):04X})" for char in characters[:8]]
    return ", ".join(names) + f" and {len(characters) - 8} more" * (len(characters) > 8)


def _pair_lookups(file: TTFont) -> Iterator[list[Any]]:
    """The subtables of each lookup that the `kern` feature has for pairs of letters."""
    if "GPOS" not in file or not (table := file["GPOS"].table).FeatureList:
        return
    features = [record.Feature for record in table.FeatureList.FeatureRecord if record.FeatureTag == "kern"]
    if features:
        # Each script has a feature of its own, and the one with the most lookups covers the most letters.
        for index in max((feature.LookupListIndex for feature in features), key=len):
            lookup = table.LookupList.Lookup[index]
            tables = [each.ExtSubTable if lookup.LookupType == EXTENSION_LOOKUP else each for each in lookup.SubTable]
            yield [each for each in tables if each.LookupType == PAIR_LOOKUP]


def _adjustment(tables: list[Any], first: str, second: str) -> int:
    for table in tables:
        if first not in table.Coverage.glyphs:
            continue
        if table.Format == LISTED_PAIRS:
            records = table.PairSet[table.Coverage.glyphs.index(first)].PairValueRecord
            record = next((each for each in records if each.SecondGlyph == second), None)
        else:
            row = table.Class1Record[table.ClassDef1.classDefs.get(first, 0)]
            record = row.Class2Record[table.ClassDef2.classDefs.get(second, 0)]
        if record:
            return int(getattr(record.Value1, "XAdvance", 0))
    return 0
