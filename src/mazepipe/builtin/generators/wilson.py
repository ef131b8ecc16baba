from mazepipe import Passages, Rng, TracedGenerator
from mazepipe.kernels import carving


class Wilson(TracedGenerator):
    """Every possible maze is equally likely, so there is no bias to exploit."""

    name = "wilson"

    def carve_into(self, passages: Passages, rng: Rng) -> None:
        carving.wilson(passages.carver, rng)
