"""What a worker is sent: the plain config and where its plugins come from, never live objects."""

from __future__ import annotations

import hashlib
import importlib
import os
import pickle
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from mazepipe.config.builder import build_config
from mazepipe.config.model import Config
from mazepipe.config.source import Source
from mazepipe.engine.maker import Maker
from mazepipe.engine.plugins import load_plugins
from mazepipe.errors import MazepipeError, PluginError
from mazepipe.extension.discovery import load_source
from mazepipe.extension.metrics import Metric
from mazepipe.extension.plugin import Plugin
from mazepipe.extension.registry import DIRECT, Origin, Registry
from mazepipe.options import Options

CELLS_IN_A_CHUNK = 30_000
MOST_IN_A_CHUNK = 200
CHUNKS_FOR_A_WORKER = 8


class Chunk(NamedTuple):
    """A range of one set's mazes."""

    set_number: int
    indexes: range


def chunks(config: Config, workers: int) -> Iterator[Chunk]:
    for number, maze_set in enumerate(config.sets):
        cells = maze_set.grid_at(1)[0].size
        fair_share = config.count // (workers * CHUNKS_FOR_A_WORKER)
        size = max(1, min(CELLS_IN_A_CHUNK // cells, MOST_IN_A_CHUNK, fair_share))
        for first in range(1, maze_set.count + 1, size):
            yield Chunk(number, range(first, min(first + size, maze_set.count + 1)))


def make_chunk(maker: Maker, chunk: Chunk) -> bytes:
    """The chunk's mazes up to the first that fails, pickled.

    The main process makes that one again, so a failure reads the same with any number of workers.
    """
    made: list[tuple[Any, ...]] = []  # plain tuples pickle several times faster than named ones
    for index in chunk.indexes:
        try:
            made.append(tuple(maker.make(maker.config.sets[chunk.set_number], index)))
        except MazepipeError:
            break
    return _pickled(made, "what a collector's record() returns")


def _pickled(value: object, what: str) -> bytes:
    try:
        return pickle.dumps(value)
    except (pickle.PicklingError, TypeError, AttributeError) as error:
        raise PluginError(f"{what} cannot be sent between processes: {error}") from error


@dataclass(frozen=True)
class Job:
    files: tuple[Origin, ...]
    packages: tuple[Origin, ...]
    modules: tuple[str, ...]
    work: bytes
    """Pickled, because its classes can be read only once the plugins above are loaded."""
    inputs: tuple[tuple[Path, bytes], ...]
    """The files that the config reads, each with its digest on the machine that began the run."""
    run: bytes
    """Tells runs of one config apart, so that a worker keeps nothing that it read for an earlier one."""

    @classmethod
    def of(cls, maker: Maker, source: Source, overrides: Mapping[str, Any]) -> Job:
        registry = maker.registry
        used = {plugin: registry.origin_of(plugin) for plugin in _plugins(maker.config, registry)}
        own_classes = [plugin for plugin, origin in used.items() if origin is DIRECT]
        read_there = {*maker.config.inputs} - {Path(source.name), *maker.config.settings.exclude}
        source = replace(source, folder=source.folder.absolute())
        return cls(
            files=tuple(origin for origin in registry.origins.values() if origin.source is not None),
            packages=tuple(origin for origin in set(used.values()) if origin.version),
            modules=tuple(
                module.__name__
                for module, origin in registry.origins.items()
                if origin is DIRECT and isinstance(module, ModuleType)
            ),
            work=_pickled((source, dict(overrides), own_classes, maker.seed, maker.colors), "the config"),
            inputs=tuple((path.absolute(), _digest(path)) for path in read_there),
            run=os.urandom(16),
        )


def _digest(path: Path) -> bytes:
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def _plugins(config: Config, registry: Registry) -> Iterator[type[Plugin]]:
    yield from registry.all(Metric).values()
    yield from _within([collector for collector, _ in config.collectors])
    for maze_set in config.sets:
        yield from _within([maze_set.grid.kind, maze_set.grid.extras, *(step.stage for step in maze_set.steps)])


def _within(values: Iterable[object]) -> Iterator[type[Plugin]]:
    """The plugins among these values and in their options, such as a stage's generator and that one's mask."""
    for value in values:
        if isinstance(value, Plugin):
            yield type(value)
        if isinstance(value, Options | dict):
            yield from _within(dict(value).values())
        elif isinstance(value, list | tuple):
            yield from _within(value)


@lru_cache(maxsize=1)
def rebuild(job: Job) -> Maker:
    """In a worker: the same maker as the main process has."""
    registry = load_plugins()
    installed = {origin.name: origin.version for origin in registry.origins.values()}
    for name, version, _ in job.packages:
        if installed.get(name) != version:
            theirs = f"has version {installed[name]}" if name in installed else "lacks it"
            raise MazepipeError(
                f"this run uses {name} {version}, but a worker {theirs}", suggestion="install the same on all"
            )
    for path, digest in job.inputs:
        if _digest(path) != digest:
            raise MazepipeError(
                f"a worker lacks {path}, or has another version of it",
                suggestion="put the same file there on all machines",
            )
    for origin in job.files:
        load_source(registry, origin)
    for name in job.modules:
        registry.add_module(importlib.import_module(name))
    source, overrides, own_classes, seed, colors = pickle.loads(job.work)
    registry.add(*own_classes)
    return Maker(build_config(source, registry, overrides), registry, seed, colors=colors)


def make_chunk_of_job(job: Job, chunk: Chunk) -> bytes:
    return make_chunk(rebuild(job), chunk)
