import cmath
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import ClassVar

from mazepipe import Box, Figure, Rng, Shape, Stroke, Theme, flatten, mix
from mazepipe.drawing.scatter import scattered

MOST_BUSHES = 40_000
"""With more, no leaf could be seen, and the hedge is drawn smooth."""
PETAL_COLORS = "#ffffff", "#ff9fb8", "#ffffff", "#c9b1f7"
BUSH = 0.6
"""The width of one of the bumps along a hedge's edge, as a share of the hedge's."""


class Hedge(Theme):
    """A garden maze: leafy hedges and sandy paths on a lawn."""

    name = "hedge"
    look: ClassVar = {
        "style": "rounded",
        "wall_width": "38%",
        "solution_width": "40%",
        "usual_cell_size": 40,
        "background": "#dcefc0",
        "wall_color": "#2a7434",
        "floor_color": "#f8edcf",
        "solution_color": "#f2703f",
        "start_color": "#2467c4",
        "goal_color": "#b3174c",
        "text_color": "#8a2b0e",
    }

    def decorate(self, figure: Figure) -> Figure:
        figure = figure.restyling("walls", _leafy)
        if not (grass := figure.look.backdrop):
            return figure
        figure = figure.restyling("ground", _left_out)
        lawn = figure.bounds.joined(Box(*figure.maze.grid.bounds).grown(max(0.9, figure.bounds.width / 16)))
        plants = [shape for each in enumerate(scattered(figure, lawn)) for shape in _plant(*each, grass)]
        return figure.adding(behind=plants, bounds=lawn)


def _left_out(shape: Shape, wall_width: float) -> list[Shape]:
    """The lawn shows between woven paths."""
    return []


def _plant(number: int, box: Box, grass: str) -> list[Shape]:
    """A flower or a tuft of grass."""
    (x, y), size = box.center, box.width
    if number % 3:
        blades = [
            [(x + lean * size / 7, y + size / 4), (x + lean * size / 3, y - size / (7 if lean else 3))]
            for lean in (-1, 0, 1)
        ]
        return [Stroke("plants", blades, mix(grass, "#2a7434", 0.3), size / 9)]
    petals = [_dash(complex(x, y) + cmath.rect(size * 0.3, number + petal * cmath.tau / 5), 0) for petal in range(5)]
    return [
        Stroke("plants", petals, PETAL_COLORS[number // 3 % len(PETAL_COLORS)], size * 0.4),
        Stroke("plants", [_dash(complex(x, y), 0)], "#ffc933", size * 0.34),
    ]


def _leafy(shape: Shape, wall_width: float) -> list[Shape]:
    """The wall with bumpy edges and a scatter of leaves, all within its own width."""
    rng, bush = Rng(1), wall_width * BUSH
    places = [*islice(_along(shape, bush * 0.42), MOST_BUSHES)] if isinstance(shape, Stroke) else []
    if not isinstance(shape, Stroke) or len(places) == MOST_BUSHES:
        return [shape]
    edge, bushes, leaves = (wall_width - bush) / 2, [], []
    for number, (place, aside) in enumerate(places):
        across = aside * edge * (1 if number % 2 else -1)
        bushes.append(_dash(place + across * (1 - rng.random() / 4) + aside * 1j * bush * (rng.random() - 0.5) / 4, 0))
        leaves.append(_dash(place + across * rng.random() * 1.3, cmath.rect(bush / 14, rng.random() * cmath.tau)))
    core, dark, rim = wall_width * 0.7, mix(shape.color, "#04200c", 0.55), wall_width / 7
    return [
        shape._replace(color=dark, width=core),
        Stroke(shape.role, bushes, dark, bush),
        shape._replace(width=core - rim),
        Stroke(shape.role, bushes, shape.color, bush - rim),
        Stroke("leaves", leaves[1::3] + leaves[2::3], mix(shape.color, "#9fe05a", 0.2), bush * 0.42),
        Stroke("leaves", leaves[::3], mix(shape.color, "#b5e860", 0.48), bush * 0.24),
    ]


def _along(stroke: Stroke, spacing: float) -> Iterator[tuple[complex, complex]]:
    """Evenly spaced places on the lines, each with the direction to one side."""
    for line in stroke.lines:
        ahead = 0.0
        for start, end in pairwise(complex(*point) for point in flatten(line, spacing / 50)):
            length = abs(end - start)
            while ahead < length:
                yield start + (end - start) * ahead / length, 1j * (end - start) / length
                ahead += spacing
            ahead -= length


def _dash(middle: complex, half: complex) -> list[tuple[float, float]]:
    return [(end.real, end.imag) for end in (middle - half, middle + half)]
