"""Checking a file that may be a config, a maze document, or many documents in JSON Lines."""

from pathlib import Path

from mazepipe.engine.api import load
from mazepipe.engine.pipeline import Pipeline
from mazepipe.errors import InputError
from mazepipe.extension.registry import Registry
from mazepipe.model.document import FORMAT
from mazepipe.model.document_reader import from_json
from mazepipe.text import counted, decode, read_file


def validate_file(path: Path, registry: Registry) -> str:
    """Say what the file holds, or raise InputError with what is wrong in it."""
    suffix = path.suffix.lower()
    if suffix == ".jsonl":
        return f"{counted(_validate_lines(path, registry), 'valid maze')}"
    if suffix in (".yaml", ".yml") or not _is_document(decode(read_file(path)), suffix):
        Pipeline(path, registry=registry)
        return "a valid config"
    return f"a valid maze, {load(path, format='json', registry=registry).grid}"


def _is_document(text: str, suffix: str) -> bool:
    return f'"{FORMAT}"' in text or (suffix == ".json" and '"pipeline"' not in text)


def _validate_lines(path: Path, registry: Registry) -> int:
    count = 0
    for number, line in enumerate(decode(read_file(path)).split("\n"), 1):
        try:
            count += bool(line.strip() and from_json(line, registry.lattice))
        except InputError as error:
            raise InputError(f"{path}:{number}: {error}") from None
    return count
