"""The picture of a maze's mask, pale enough to draw the maze over."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from mazepipe.drawing.boxes import Box
from mazepipe.drawing.look import Look
from mazepipe.drawing.scene import Frame, Shape
from mazepipe.model.grid import Grid

USUAL_STRENGTH = 0.42


def mask_art(grid: Grid, look: Look) -> list[Shape]:
    """In the grid's units. It is empty unless the look asks for it, or the mask needs it."""
    if grid.underlay is None or not (wanted := grid.underlay.is_needed if look.mask_art is None else look.mask_art):
        return []
    from mazepipe.drawing.art.picture import Art
    from mazepipe.drawing.recoloring import paled

    strength = USUAL_STRENGTH if wanted is True else wanted
    shapes = Art.of(grid.underlay.shapes).placed(Box(*grid.underlay.box), "mask_art")
    pale = [paled(shape, look.floor, 1 - strength) for shape in shapes]
    middles = [Box(*grid.bounds_of(panel)).center for panel in grid.panels]  # the box lies on the first
    return [Frame(1, x - middles[0][0], y - middles[0][1]).shape(shape) for x, y in middles for shape in pale]


def on_the_floor(art: Iterable[Shape], shapes: Sequence[Shape]) -> list[Shape]:
    """The shapes with the art over the floor that they begin with, and under all the rest."""
    floor = list(takewhile(lambda shape: shape.role in ("ground", "floor"), shapes))
    return [*floor, *art, *shapes[len(floor) :]]
