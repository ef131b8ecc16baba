"""DXF R12, an old and plain version that cutters still read. A file is pairs of lines: a code, and a value."""

from collections.abc import Iterator

from pydantic import Field

import mazepipe

Line = list[tuple[float, float]]
Pairs = Iterator[tuple[int, object]]

COLORS = {"WALLS": 5, "SOLUTION": 3, "OUTLINE": 1}
"""Blue, green and red. Laser software tells its jobs apart by color."""


class Dxf(mazepipe.Renderer):
    """A drawing in millimeters for a laser cutter: walls to engrave, and an outline to cut."""

    name = "dxf"
    suffixes = (".dxf",)
    cell_mm: float = Field(8, ge=0.1, le=10_000, description="The width of a cell.")
    margin_mm: float = Field(5, ge=0, le=10_000, description="From the drawing to the outline.")
    solution: bool = Field(False, description="Add the solution, on a layer of its own.")

    def check(self, plan: mazepipe.Plan) -> None:
        if self.solution:
            plan.require_solution()

    def render(self, maze: mazepipe.Maze, context: mazepipe.Context) -> str:
        layers = {"WALLS": mazepipe.wall_lines(maze), "SOLUTION": mazepipe.route_lines(maze) if self.solution else []}
        return "".join(f"{code:3}\n{value}\n" for code, value in _drawing(self._on_plate(layers)))

    def _on_plate(self, layers: dict[str, list[Line]]) -> dict[str, list[Line]]:
        """The lines in millimeters with y growing upward, inside an outline whose corner is at 0, 0."""
        xs, ys = zip(*(point for lines in layers.values() for line in lines for point in line), strict=True)
        left, bottom, scale, margin = min(xs), max(ys), self.cell_mm, self.margin_mm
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
