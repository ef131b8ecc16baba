from mazepipe import Passages, Rng, TracedGenerator
from mazepipe.kernels import rows


class Corridor(TracedGenerator):
    """A single corridor that winds through every row, for test suites."""

    name = "corridor"
    needs_rows = True

    def carve_into(self, passages: Passages, rng: Rng) -> None:
        rows.corridor(passages.carver, passages.grid.width)
