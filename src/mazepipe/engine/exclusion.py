"""Telling mazes apart, so that a run repeats neither its own nor those that `exclude` names."""

import hashlib

from mazepipe.config.model import Config
from mazepipe.config.source import Problems, Source
from mazepipe.extension.registry import Registry
from mazepipe.model.maze import Maze


def digest_of(maze: Maze) -> bytes:
    """The same for mazes with the same grid and passages, whatever their ends."""
    return hashlib.blake2b(maze.without_openings(), digest_size=16, key=maze.grid.fingerprint).digest()


def excluded_digests(config: Config, registry: Registry) -> frozenset[bytes]:
    if not config.settings.exclude:
        return frozenset()
    from mazepipe.engine.loader_stage import mazes_in

    digests, problems = set[bytes](), Problems(Source({}, places=config.places))
    for place, path in enumerate(config.settings.exclude):
        with problems.at(("exclude", place)):
            digests.update(map(digest_of, mazes_in(path, {}, registry)))
    problems.raise_any()
    return frozenset(digests)
