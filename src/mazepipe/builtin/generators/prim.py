from mazepipe import Passages, Rng, TracedGenerator
from mazepipe.kernels import carving


class Prim(TracedGenerator):
    """Many short dead ends that radiate from one point, and a direct solution."""

    name = "prim"

    def carve_into(self, passages: Passages, rng: Rng) -> None:
        carving.prim(passages.carver, rng)
