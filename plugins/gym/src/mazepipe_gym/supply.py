"""Where the maze of each episode comes from."""

from bisect import bisect_right
from itertools import accumulate

import numpy as np

import mazepipe

SAMPLES_OF_A_SET = 32
"""The spaces are made to fit this many of a set's last mazes, since a set may grow or take several masks in turn."""


class FreshMazes:
    """A new maze every time, from any place of the config and with a new seed."""

    def __init__(self, pipeline: mazepipe.Pipeline) -> None:
        self._pipeline = pipeline
        self._sets = list(pipeline.counts)
        self._firsts = [0, *accumulate(pipeline.counts.values())]
        self.samples = [
            pipeline.maze(name, index)
            for name, count in pipeline.counts.items()
            for index in range(1, count + 1)[-SAMPLES_OF_A_SET:]
        ]

    def draw(self, rng: np.random.Generator) -> mazepipe.Maze:
        seed = int(rng.bit_generator.random_raw())
        place = seed % self._firsts[-1]
        which = bisect_right(self._firsts, place) - 1
        return self._pipeline.maze(self._sets[which], place - self._firsts[which] + 1, seed=seed)


class FixedMazes:
    """One of the very mazes that a run of the config makes."""

    def __init__(self, pipeline: mazepipe.Pipeline) -> None:
        self.samples = list(pipeline.mazes())

    def draw(self, rng: np.random.Generator) -> mazepipe.Maze:
        return self.samples[rng.bit_generator.random_raw() % len(self.samples)]
