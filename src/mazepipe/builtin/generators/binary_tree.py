from typing import Literal

from pydantic import Field

from mazepipe import Passages, Rng, Share, TracedGenerator
from mazepipe.kernels import rows
from mazepipe.model.grid import EAST, NORTH, SOUTH, WEST


class BinaryTree(TracedGenerator):
    """A strong diagonal grain toward one corner: the easiest to solve."""

    name = "binary_tree"
    needs_rows = True
    corner: Literal["northeast", "northwest", "southeast", "southwest"] = Field(
        "northeast", description="The corner that every corridor leads toward."
    )
    horizontal: Share = Field(0.5, description="The chance that a cell opens sideways.")

    def carve_into(self, passages: Passages, rng: Rng) -> None:
        across = EAST if self.corner.endswith("east") else WEST
        upright = NORTH if self.corner.startswith("north") else SOUTH
        rows.binary_tree(passages.carver, rng, across, upright, self.horizontal)
