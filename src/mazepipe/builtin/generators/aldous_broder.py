from mazepipe import Passages, Rng, TracedGenerator
from mazepipe.kernels import carving


class AldousBroder(TracedGenerator):
    """The same unbiased mazes as wilson, by one slow random walk."""

    name = "aldous_broder"

    def carve_into(self, passages: Passages, rng: Rng) -> None:
        carving.aldous_broder(passages.carver, rng)
