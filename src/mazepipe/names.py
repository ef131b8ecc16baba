"""How names are compared, and what to tell someone who mistyped one."""

from collections.abc import Iterable, Iterator
from enum import Enum
from typing import Any, Literal, get_args, get_origin


def canonical(name: object) -> str:
    """Names ignore letter case, and a hyphen counts as an underscore."""
    return str(name).lower().replace("-", "_")


def did_you_mean(name: object, known: Iterable[str]) -> str | None:
    import difflib

    near = difflib.get_close_matches(canonical(name), sorted(known), n=3)
    return f"did you mean {' or '.join(near)}?" if near else None


def suggestion(name: object, known: Iterable[str]) -> str:
    """What to tell someone who typed `name` where one of `known` belongs."""
    if not (choices := sorted(known)):
        return "there is nothing to set here"
    return did_you_mean(name, choices) or f"choose from {', '.join(choices)}"


def admitted(annotation: Any) -> Iterator[Any]:
    """The types and literal values that appear anywhere in an annotation."""
    if get_origin(annotation) is Literal:
        yield from get_args(annotation)
    elif isinstance(annotation, type) and issubclass(annotation, Enum):
        yield from (member.value for member in annotation)
    elif arguments := get_args(annotation):
        for argument in arguments:
            yield from admitted(argument)
    else:
        yield annotation
