from pydantic import Field

from mazepipe import Passages, Rng, Share, TracedGenerator
from mazepipe.kernels import rows


class Eller(TracedGenerator):
    """An even texture, made one row at a time."""

    name = "eller"
    needs_rows = True
    horizontal: Share = Field(0.5, description="Above 0.5, more corridors run from west to east.")

    def carve_into(self, passages: Passages, rng: Rng) -> None:
        rows.eller(passages.carver, rng, passages.grid.width, self.horizontal)
