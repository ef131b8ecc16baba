from mazepipe import Passages, Rng, TracedGenerator
from mazepipe.kernels import carving


class Kruskal(TracedGenerator):
    """An even scatter of short dead ends, with no grain."""

    name = "kruskal"

    def carve_into(self, passages: Passages, rng: Rng) -> None:
        carving.kruskal(passages.carver, rng)
