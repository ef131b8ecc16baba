"""Text on its way in from files and out to terminals."""

import json
from pathlib import Path

from mazepipe.errors import InputError
from mazepipe.limits import INPUT_BYTES, Limit

UNDECODABLE = "\N{REPLACEMENT CHARACTER}"


def read_file(path: Path, limit: Limit = INPUT_BYTES) -> bytes:
    try:
        size = path.stat().st_size
        limit.check(size, str(path))
        with path.open("rb") as file:
            data = file.read((size or limit.most) + 1)  # pipes and devices claim a size of 0
    except (OSError, ValueError) as error:
        if isinstance(error, InputError):
            raise
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', error)}") from error
    limit.check(len(data), str(path))
    return data


def decode(data: bytes) -> str:
    """Read UTF-8, -16 or -32. Other bytes become UNDECODABLE, which does no harm in a comment or a title."""
    return data.decode(json.detect_encoding(data), errors="replace")


def printable(text: str) -> str:
    """Spell out control characters, so that a user's text cannot drive the terminal."""
    return "".join(char if char.isprintable() or char == "\n" else ascii(char)[1:-1] for char in text)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
