from pydantic import Field

from mazepipe import Passages, Rng, Share, TracedGenerator
from mazepipe.kernels import rows


class Division(TracedGenerator):
    """Long straight walls with one door each, like a floor plan."""

    name = "division"
    needs_rows = True
    horizontal: Share = Field(0.5, description="Above 0.5, more of the long walls run from west to east.")
    room_size: int = Field(1, ge=1, le=1_000_000, description="Leave rooms of up to this many cells a side.")

    @property
    def perfect(self) -> bool:
        return self.room_size == 1

    def carve_into(self, passages: Passages, rng: Rng) -> None:
        rows.division(passages.carver, rng, passages.grid.width, self.horizontal, self.room_size)
