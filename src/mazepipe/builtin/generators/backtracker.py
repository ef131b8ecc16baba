from mazepipe import Passages, Rng, TracedGenerator
from mazepipe.kernels import carving


class Backtracker(TracedGenerator):
    """Long winding corridors with few dead ends: the classic maze."""

    name = "backtracker"

    def carve_into(self, passages: Passages, rng: Rng) -> None:
        carving.backtracker(passages.carver, rng)
