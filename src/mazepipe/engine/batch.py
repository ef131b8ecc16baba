"""All the mazes of a run, in order, however many workers make them."""

from __future__ import annotations

import pickle
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import TYPE_CHECKING

from mazepipe.config.model import MazeSet
from mazepipe.engine.maker import Made, Maker
from mazepipe.errors import UnmetError

if TYPE_CHECKING:
    from mazepipe.engine.workers import Workers


def make_all(maker: Maker, workers: Workers | None = None) -> Iterator[tuple[MazeSet, Made]]:
    """Workers know nothing of each other's mazes, so one that turns out to be a repeat is made again here."""
    seen: set[bytes] = set()
    is_unique, taken = any(map(maker.config.rejects_repeats, maker.config.sets)), 0
    for maze_set, indexes, offers in _offers(maker, workers):
        for index, made in zip_longest(indexes, offers):
            if made is None or made.digest in seen or made.digest in maker.excluded:
                made = maker.make(maze_set, index, seen)
            if made.digest and is_unique:
                seen.add(made.digest)
            taken = (taken if index > 1 else 0) + (not made.is_left_out)
            if index == maze_set.count and not taken:
                raise UnmetError(f"no maze of the set {maze_set.name!r} was kept. The last was {made.notes[0]}")
            yield maze_set, made


def _offers(maker: Maker, workers: Workers | None) -> Iterator[tuple[MazeSet, range, Iterable[Made]]]:
    sets = maker.config.sets
    if workers is None:
        yield from ((maze_set, range(1, maze_set.count + 1), ()) for maze_set in sets)
        return
    from mazepipe.engine.job import chunks

    for chunk, result in workers.map(chunks(maker.config, workers.count)):
        yield sets[chunk.set_number], chunk.indexes, map(Made._make, pickle.loads(result))
