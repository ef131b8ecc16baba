"""The base class of layers, and the mark of the formats that hold them."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from mazepipe.extension.plugin import Plugin
from mazepipe.model.layers import LayerValues
from mazepipe.model.maze import Maze

if TYPE_CHECKING:
    from mazepipe.drawing.figure import Figure


class Layer(Plugin, LayerValues):
    """Values on some cells or passages. They travel in the maze's document, and may be drawn and change its rules."""

    category = "layer"
    rests_on_route: ClassVar[bool] = False
    """Whether it is laid out for one route, so that no later stage may change the walls or the ends."""

    def check(self, maze: Maze) -> None:
        """Raise `InvalidMazeError`, naming the cell or passage, if the values do not suit this maze."""

    def draw(self, figure: Figure) -> Figure:
        """The figure with this layer's shapes or tints added."""
        return figure


class HandlesLayers:
    """Marks a renderer or collector that loses no layer. Of any other, the summary says that it left them out."""


class LeftOut(str):
    """A note that a format has left layers out. Functions that print no summary give it as a warning."""
