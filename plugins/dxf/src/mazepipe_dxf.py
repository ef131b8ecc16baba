"""DXF R12, an old and plain version that cutters still read. A file is pairs of lines: a code, and a value."""

from collections.abc import Iterator
from typing import Self

from pydantic import Field, model_validator

import mazepipe

Line = list[tuple[float, float]]
Pairs = Iterator[tuple[int, object]]

COLORS = {"WALLS": 5, "SOLUTION": 3, "OUTLINE": 1, "CUT": 6, "CORRIDORS": 4}
"""Blue, green, red, magenta and cyan. Laser software tells its jobs apart by color."""


class Dxf(mazepipe.Renderer):
    """A drawing in millimeters for a laser cutter or a router: walls to engrave or cut out, and an outline."""

    name = "dxf"
    suffixes = (".dxf",)
    cell_mm: float = Field(8, ge=0.1, le=10_000, description="The width of a cell.")
    margin_mm: float = Field(5, ge=0, le=10_000, description="From the drawing to the outline.")
    solution: bool = Field(False, description="Add the solution, on a layer of its own.")
    wall_mm: float | None = Field(None, gt=0, description="Add closed outlines that cut out walls this thick.")
    kerf_mm: float = Field(0, ge=0, le=100, description="The width that a cut removes. Cuts move out by half of it.")
    corridors: bool = Field(False, description="Add the center lines of the corridors, for a router.")

    @model_validator(mode="after")
    def _leave_room_for_corridors(self) -> Self:
        if self.wall_mm and self.wall_mm + self.kerf_mm >= self.cell_mm:
            kerf = f" plus kerf_mm ({self.kerf_mm:g})" if self.kerf_mm else ""
            raise ValueError(f"wall_mm ({self.wall_mm:g}){kerf} must be less than cell_mm ({self.cell_mm:g})")
        return self

    def check(self, plan: mazepipe.Plan) -> None:
        if self.solution:
            plan.require_solution()

    def render(self, maze: mazepipe.Maze, context: mazepipe.Context) -> str:
        layers = {
            "WALLS": mazepipe.wall_lines(maze),
            "SOLUTION": mazepipe.route_lines(maze) if self.solution else [],
            "CORRIDORS": mazepipe.corridor_lines(maze) if self.corridors else [],
            "CUT": self._cuts(maze, self.wall_mm) if self.wall_mm else [],
        }
        return "".join(f"{code:3}\n{value}\n" for code, value in _drawing(self._on_plate(layers)))

    def _cuts(self, maze: mazepipe.Maze, wall_mm: float) -> list[Line]:
        """From right to left, which puts each ring before any around it: a piece may shift once it is cut free."""
        pieces = mazepipe.wall_polygons(maze, (wall_mm + self.kerf_mm) / self.cell_mm)
        return sorted((ring for piece in pieces for ring in piece), key=lambda ring: -min(ring)[0])

    def _on_plate(self, layers: dict[str, list[Line]]) -> dict[str, list[Line]]:
        """The lines in millimeters with y growing upward, inside an outline whose corner is at 0, 0."""
        xs, ys = zip(*(point for lines in layers.values() for line in lines for point in line), strict=True)
        left, bottom, scale = min(xs), max(ys), self.cell_mm
        margin = self.margin_mm + (0 if layers["CUT"] else self.kerf_mm / 2)  # the cuts have moved out already
        width, height = (max(xs) - left) * scale + 2 * margin, (bottom - min(ys)) * scale + 2 * margin
        placed = {
            layer: [[(margin + (x - left) * scale, margin + (bottom - y) * scale) for x, y in line] for line in lines]
            for layer, lines in layers.items()
        }
        return placed | {"OUTLINE": [[(0, 0), (width, 0), (width, height), (0, height), (0, 0)]]}


def _drawing(layers: dict[str, list[Line]]) -> Pairs:
    yield from ((0, "SECTION"), (2, "HEADER"), (9, "$ACADVER"), (1, "AC1009"), (0, "ENDSEC"))
    yield from ((0, "SECTION"), (2, "ENTITIES"))
    for layer, lines in layers.items():
        for line in lines:
            yield from _polyline(line, layer)
    yield from ((0, "ENDSEC"), (0, "EOF"))


def _polyline(line: Line, layer: str) -> Pairs:
    is_closed = line[0] == line[-1]
    yield from ((0, "POLYLINE"), (8, layer), (62, COLORS[layer]), (66, 1), (10, 0), (20, 0), (70, int(is_closed)))
    for x, y in line[:-1] if is_closed else line:
        yield from ((0, "VERTEX"), (8, layer), (10, f"{x:.3f}"), (20, f"{y:.3f}"))
    yield 0, "SEQEND"


@mazepipe.hookimpl
def mazepipe_register(registry: mazepipe.Registry) -> None:
    registry.add(Dxf)
