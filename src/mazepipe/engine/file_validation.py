"""Checking a file that may be a config, a maze document, or many documents in JSON Lines."""

from pathlib import Path

from mazepipe.config.builder import build_config
from mazepipe.config.dry_run import faults_on_windows
from mazepipe.config.yaml_reader import read_config
from mazepipe.engine.api import load
from mazepipe.errors import Problem, in_file
from mazepipe.extension.registry import Registry
from mazepipe.model.document import FORMAT
from mazepipe.model.document_reader import from_json
from mazepipe.text import counted, decode, read_file


def validate_file(path: Path, registry: Registry) -> tuple[str, list[Problem]]:
    """Say what the file holds and what to beware of, or raise InputError with what is wrong in it."""
    suffix = path.suffix.lower()
    if suffix == ".jsonl":
        return f"{counted(_validate_lines(path, registry), 'valid maze')}", []
    if suffix in (".yaml", ".yml") or not _is_document(decode(read_file(path)), suffix):
        return "a valid config", faults_on_windows(build_config(read_config(path), registry, {}))
    return f"a valid maze, {load(path, format='json', registry=registry).grid}", []


def _is_document(text: str, suffix: str) -> bool:
    return f'"{FORMAT}"' in text or (suffix == ".json" and '"pipeline"' not in text)


def _validate_lines(path: Path, registry: Registry) -> int:
    count = 0
    for number, line in enumerate(decode(read_file(path)).split("\n"), 1):
        with in_file(path, number):
            count += bool(line.strip() and from_json(line, registry))
    return count
