from mazepipe import Passages, Rng, TracedGenerator
from mazepipe.kernels import carving


class HuntAndKill(TracedGenerator):
    """Long corridors like the backtracker's, with a shorter solution."""

    name = "hunt_and_kill"

    def carve_into(self, passages: Passages, rng: Rng) -> None:
        carving.hunt_and_kill(passages.carver, rng)
