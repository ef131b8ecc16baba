from pydantic import Field

from mazepipe import Passages, Rng, Share, TracedGenerator
from mazepipe.kernels import rows


class Sidewinder(TracedGenerator):
    """One corridor along the top, and no dead end on the way up to it."""

    name = "sidewinder"
    needs_rows = True
    horizontal: Share = Field(0.5, description="The chance that a run goes on to the east.")

    def carve_into(self, passages: Passages, rng: Rng) -> None:
        rows.sidewinder(passages.carver, rng, passages.grid.width, self.horizontal)
