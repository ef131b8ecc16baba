"""A line of text as runs of one script and one direction, in the order in which they stand from left to right."""

import unicodedata
from collections.abc import Iterator
from itertools import groupby
from typing import Generic, NamedTuple, TypeVar

FontT = TypeVar("FontT")
RIGHT_TO_LEFT = ("R", "AL")
SHARED_SCRIPTS = ("Zyyy", "Zinh", "Zzzz")
"""Spaces, digits, punctuation and accents belong to the script around them."""
UNRESOLVED = ("", "LRI", "RLI", "FSI", "PDI")
"""The classes of character that python-bidi cannot give a level. They take that of the character before."""


class Run(NamedTuple, Generic[FontT]):
    start: int
    stop: int
    level: int
    """Unicode's embedding level, which is odd from right to left."""
    font: FontT


def runs_right_to_left(text: str) -> bool:
    """Whether a paragraph does, which its first letter decides."""
    classes = map(unicodedata.bidirectional, text)
    return next((each != "L" for each in classes if each in ("L", *RIGHT_TO_LEFT)), False)


def runs(text: str, fonts: list[FontT]) -> list[Run[FontT]]:
    """`fonts` has the font of each character."""
    found, start = [], 0
    for (level, _, font), group in groupby(zip(_levels(text), _scripts(text), fonts, strict=True)):
        found.append(Run(start, start := start + len(list(group)), level, font))
    for level in range(max((run.level for run in found), default=0), 0, -1):
        found = list(_reversed_from(level, found))
    return found


def _reversed_from(level: int, found: list[Run[FontT]]) -> Iterator[Run[FontT]]:
    for is_turned, group in groupby(found, lambda run: run.level >= level):
        yield from list(group)[:: -1 if is_turned else 1]


def _scripts(text: str) -> list[str]:
    if text.isascii():
        return ["Latn"] * len(text)
    from fontTools.unicodedata import script

    own = [script(char) for char in text]
    current = next((each for each in own if each not in SHARED_SCRIPTS), "Latn")
    return [current := current if each in SHARED_SCRIPTS else each for each in own]


def _levels(text: str) -> list[int]:
    if not any(unicodedata.bidirectional(char) in (*RIGHT_TO_LEFT, "AN") for char in text):
        return [0] * len(text)
    from bidi import algorithm

    level = int(runs_right_to_left(text))
    places = [place for place, char in enumerate(text) if unicodedata.bidirectional(char) not in UNRESOLVED]
    storage = algorithm.get_empty_storage() | {"base_level": level, "base_dir": "LR"[level]}
    algorithm.get_embedding_levels([text[place] for place in places], storage)
    characters = dict(zip(places, storage["chars"], strict=True))
    algorithm.explicit_embed_and_overrides(storage, False)
    algorithm.resolve_weak_types(storage, False)
    algorithm.resolve_neutral_types(storage, False)
    algorithm.resolve_implicit_levels(storage, False)
    kept = set(map(id, storage["chars"]))  # joiners are dropped on the way, and must stay in their word
    levels = {place: each["level"] for place, each in characters.items() if id(each) in kept}
    return [level := levels.get(place, level) for place in range(len(text))]
