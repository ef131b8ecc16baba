"""Checking a file that may be a config, a maze document, or a collection of mazes."""

from pathlib import Path

from mazepipe.config.builder import build_config
from mazepipe.config.dry_run import faults_on_windows
from mazepipe.config.yaml_reader import read_config
from mazepipe.engine.api import load, load_all
from mazepipe.engine.exclusion import excluded_digests
from mazepipe.errors import Problem
from mazepipe.extension.registry import Registry
from mazepipe.model.document import FORMAT
from mazepipe.text import counted, decode, read_file


def validate_file(path: Path, registry: Registry) -> tuple[str, list[Problem]]:
    """Say what the file holds and what to beware of, or raise InputError with what is wrong in it."""
    suffix = path.suffix.lower()
    if suffix in (".jsonl", ".ndjson", ".npz", ".parquet"):
        return counted(sum(1 for _ in load_all(path, registry=registry)), "valid maze"), []
    if suffix in (".yaml", ".yml") or not _is_document(decode(read_file(path)), suffix):
        config = build_config(read_config(path), registry, {})
        excluded_digests(config, registry)
        return "a valid config", faults_on_windows(config)
    return f"a valid maze, {load(path, format='json', registry=registry).grid}", []


def _is_document(text: str, suffix: str) -> bool:
    return f'"{FORMAT}"' in text or (suffix == ".json" and '"pipeline"' not in text)
