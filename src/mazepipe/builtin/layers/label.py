from __future__ import annotations

from typing import TYPE_CHECKING

from mazepipe import InvalidMazeError, Layer, Maze

if TYPE_CHECKING:
    from mazepipe import Figure

LONGEST = 12


class Label(Layer):
    """A letter, number or short word that is written in a cell."""

    name = "label"
    cell_type, passage_type = str, None
    rests_on_route = True

    def check(self, maze: Maze) -> None:
        for cell, text in self.cells.items():
            if not 0 < len(text) <= LONGEST or not text.isprintable():
                raise InvalidMazeError(f"the text in cell {cell} should have 1 to {LONGEST} printable characters")

    def draw(self, figure: Figure) -> Figure:
        from mazepipe.drawing.tokens import label_shapes

        return figure.adding(on_top=label_shapes(figure, self.cells))
