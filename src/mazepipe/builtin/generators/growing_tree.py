from typing import Literal, Self

from pydantic import Field, NonNegativeFloat, model_validator

from mazepipe import Options, Passages, Rng, TracedGenerator
from mazepipe.kernels import carving

WEIGHTS = {
    "newest": {"newest": 1},
    "oldest": {"oldest": 1},
    "random": {"random": 1},
    "mix": {"newest": 3, "random": 1},
}


class Mix(Options):
    newest: NonNegativeFloat = 0
    oldest: NonNegativeFloat = 0
    random: NonNegativeFloat = 0

    @model_validator(mode="after")
    def _some_weight(self) -> Self:
        if not (self.newest or self.oldest or self.random):
            raise ValueError("give newest, oldest or random a weight above 0")
        return self


class GrowingTree(TracedGenerator):
    """A dial between winding (newest), spiky (random) and straight (oldest) mazes."""

    name = "growing_tree"
    pick: Literal["newest", "oldest", "random", "mix"] | Mix = Field(
        "mix", description="The cell to grow from, or weights such as {newest: 3, random: 1}, which is `mix`."
    )

    def carve_into(self, passages: Passages, rng: Rng) -> None:
        mix = Mix(**WEIGHTS[self.pick]) if isinstance(self.pick, str) else self.pick
        total = mix.newest + mix.oldest + mix.random
        carving.growing_tree(passages.carver, rng, mix.newest / total, mix.oldest / total)
