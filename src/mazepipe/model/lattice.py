"""What a kind of grid must say about its cells, and what it may declare about itself."""

from __future__ import annotations

from abc import ABC, abstractmethod
from array import array
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

Point = tuple[float, float]
STAIRS = {"up", "down"}


@dataclass(frozen=True, kw_only=True)
class Capabilities:
    """What a kind of grid can do beyond being a graph. Its class declares this as `capabilities`."""

    rows_and_columns: bool = False
    """Its cells are unit squares, numbered row by row, with the sides north, east, south and west."""
    tile_map: bool = False
    """Its blocked cells are drawn solid, and are its only walls."""
    seams: bool = True
    """A side may lead to a cell that is drawn elsewhere. False spares the search for such sides."""
    drawable: bool = True
    """Its cells have corners."""

    @property
    def square_walls(self) -> bool:
        """Whether thin walls stand between square cells, as a weave and the generators that work by rows need."""
        return self.rows_and_columns and not self.tile_map


def capabilities_of(kind: type[Lattice]) -> Capabilities:
    # A subclass may have other cells, so it inherits no promise. A member of another type is the plugin's own.
    declared = vars(kind).get("capabilities")
    return declared if isinstance(declared, Capabilities) else Capabilities()


class Lattice(ABC):
    """Cells, who neighbors whom, and where they lie: x to the right, y down, a corridor about 1 wide."""

    @abstractmethod
    def describe(self) -> dict[str, Any]:
        """The `grid` object of a maze document: the kind and its options."""

    @abstractmethod
    def cell_count(self) -> int:
        """How many cells there are. This is asked first, to refuse a grid that is too large, so keep it cheap."""

    @abstractmethod
    def neighbors(self, cell: int) -> Sequence[int | None]:
        """For each side of the cell, clockwise, the cell beyond it or None on the border. At most 8 sides."""

    @abstractmethod
    def corners(self, cell: int) -> Sequence[Point]:
        """The cell's corners, clockwise: side 0 runs from corner 0 to corner 1, and so on."""

    def side_names(self, cell: int) -> Sequence[str]:
        """A name for each side. Documents name openings by it, and a route turns where it changes."""
        return [f"side_{side}" for side in range(len(self.neighbors(cell)))]

    def center(self, cell: int) -> Point:
        """Where a route passes through the cell."""
        corners = self.corners(cell)
        x, y = 0.0, 0.0
        for corner in corners:  # sum() rounds differently from Python 3.12 on
            x, y = x + corner[0], y + corner[1]
        return x / len(corners), y / len(corners)

    def arc_center(self) -> Point | None:
        """For a round grid: walls and routes between points equally far from this one are drawn as arcs."""
        return None

    def cell_at(self, x: int, y: int) -> int | None:
        """The cell that users call [x, y], or None. By default cells are numbered row by row."""
        width, height = getattr(self, "width", 0), getattr(self, "height", 0)
        return y * width + x if 0 <= x < width and 0 <= y < height else None


class RegularLattice(Lattice):
    @abstractmethod
    def patterns(self, pattern_of: Callable[[int], int]) -> Iterable[array[int]]:
        """Yield `pattern_of(cell)` for every cell, in arrays of type "i" of any lengths, but with few calls.

        Two cells have the same pattern if their sides have the same names and lead the same number of cells away,
        and the same ones are seams.
        """


class PanelLattice(Lattice):
    """Cells that are drawn in panels. Sides named `up` and `down` may follow the last corner, and are stairs."""

    @abstractmethod
    def panels(self) -> Sequence[Sequence[int]]:
        """The cells of each panel. A mask is fitted into each, and a route leads from the first to the last."""

    def most_stairs(self) -> int:
        """How many stairs `generate` may build between two floors."""
        return 3
