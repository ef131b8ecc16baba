"""What the parts of a cover are drawn with: its colors, its type, and the book's mazes as art."""

from collections.abc import Iterator

from mazepipe.book.cover.wrap import Wrap
from mazepipe.book.edition import Edition
from mazepipe.book.figure import PageFigure
from mazepipe.book.fitting import fit_plain
from mazepipe.book.options import Cover
from mazepipe.book.ornaments import band, rounded
from mazepipe.book.typesetting import BLACK, CAP_HEIGHT, Block, Type
from mazepipe.drawing.boxes import Box
from mazepipe.drawing.look import WHITE
from mazepipe.drawing.recoloring import gray
from mazepipe.drawing.scene import Fill, Frame, Shape, Stroke, Text
from mazepipe.drawing.units import mix
from mazepipe.model.lattice import Point

NAVY = "#12294d"
WEIGHT = 1.6
"""Walls are this much heavier than inside, since a cover is seen small in a shop."""


def ink_on(color: str) -> str:
    return BLACK if gray(color) > "#9b9b9b" else WHITE


class Canvas:
    def __init__(self, edition: Edition, cover: Cover) -> None:
        self.edition, self.cover, self.options = edition, cover, edition.options
        self.wrap = Wrap.of(self.options, len(edition.pages))
        self.setter, self.scale, self.design = edition.sheet.setter, edition.sheet.scale, edition.sheet.design
        own = (color for color in (self.options.backdrop, self.options.wall_color) if color and color != gray(color))
        self.ground = self.design.cover_color or next(own, NAVY)
        self.ink, self.accent = ink_on(self.ground), self.design.cover_accent_color

    def area(self, side: Box) -> Box:
        """Well inside the safe area of the front or the back."""
        return side.grown(-max(self.wrap.margin + 4, min(side.width, side.height) * 0.07))

    def showpiece(self) -> PageFigure:
        return self.edition.showpiece([self.cover.puzzle] if self.cover.puzzle else [*self.edition.puzzles])

    def words(self, option: str, size: float, room: Box, color: str = "", bold: bool = True) -> Block:
        """The title, the subtitle or the author."""
        style = self.setter.style(size, bold, color or self.ink, leading=1.02 if option == "title" else 1.2)
        return self.setter.block(getattr(self.options, option), style, room, f"`{option}` on the cover", heading=True)

    def titles(self, area: Box, size: float, height: float, color: str = "") -> tuple[Block, Block, Block]:
        return (
            self.words("title", size, band(area, height, 1), color),
            self.words("subtitle", 27, band(area, 0.1, 1), color, bold=self.design.layout != "classic"),
            self.words("author", 25, band(area, 0.07, 0.62), color),
        )

    def count(self, center: Point, radius: float, color: str) -> Iterator[Text]:
        """How many puzzles the book has, to stand on a round badge."""
        number, word = str(len(self.edition.puzzles)), self.options.labels.puzzles
        large, small = (Type(max(radius * share, self.setter.smallest), True, color) for share in (0.82, 0.36))
        large = self.setter.fitting(number, large, radius * 1.3, "the cover's badge")
        small = self.setter.fitting(word, small, radius * 1.45, "`labels.puzzles`")
        baseline = center[1] + (large.size * CAP_HEIGHT - small.size * 1.15) / 2
        yield large.at("count", number, center[0], baseline, "middle")
        yield small.at("count", word, center[0], baseline + small.size * 1.15, "middle")

    def card(
        self, figure: PageFigure, room: Box, radius: float, route: str | None = None, *, fills_room: bool = False
    ) -> Iterator[Shape]:
        """The maze on a card, which has the maze's proportions unless it fills the room."""
        padding = min(room.width, room.height) * 0.05
        frame = fit_plain(figure, room.grown(-padding), self.edition.sheet.thinnest).frame
        yield Fill(
            "card",
            [rounded(room if fills_room else figure.box(frame).grown(padding), radius)],
            self.options.backdrop or WHITE,
        )
        yield from self._maze(figure, frame, route)

    def bare(self, figure: PageFigure, room: Box, route: str) -> Iterator[Shape]:
        """The maze right on the ground. One in black and white is turned into the cover's ink and ground."""
        for shape in self._maze(figure, fit_plain(figure, room, self.edition.sheet.thinnest).frame, route):
            if self.is_reversible and isinstance(shape, Stroke | Fill) and not shape.role.endswith(("solution", "art")):
                color = mix(self.ink, self.ground, int(gray(shape.color)[1:3], 16) / 255)
                shape = shape._replace(color=route if shape.role in ("start", "goal") else color)
            yield shape

    @property
    def is_reversible(self) -> bool:
        return self.options.wall_color == BLACK and self.options.floor == WHITE

    def _maze(self, figure: PageFigure, frame: Frame, route: str | None) -> list[Shape]:
        thinnest = self.edition.sheet.thinnest
        return figure.begun(frame, thinnest, route, WEIGHT) if route else figure.drawn(frame, thinnest, weight=WEIGHT)
