"""Building an options model, with pydantic's errors reworded as problems in a config."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from mazepipe.config.source import NO_VALUE, Problems, Where
from mazepipe.errors import blame
from mazepipe.options import Inputs, Options, admitted, canonical, suggestion

Model = TypeVar("Model", bound=Options)


def validate(
    model: type[Model],
    options: Mapping[str, Any],
    where: Where,
    problems: Problems,
    inputs: Inputs,
    other_keys: Iterable[str] = (),
) -> Model | None:
    """The model, or None after noting what is wrong. `other_keys` may stand beside its own."""
    with blame(f"the options of {model.__name__}"):
        try:
            return model.model_validate(options, context=inputs)
        except ValidationError as error:
            faults = error.errors()
    messages: dict[Where, list[str]] = {}
    for fault in faults:
        path, owner = _trace(fault, model, options)
        known = {*owner.model_fields, *(other_keys if owner is model else ())} - {"delegate"}
        messages.setdefault(path, []).append(_reword(fault, path, known))
    for path, alternatives in messages.items():
        # Every member of a union complains; one that got further into the value is the one that was meant.
        if not any(other[: len(path)] == path for other in messages if len(other) > len(path) > 0):
            first, *rest = dict.fromkeys(alternatives)
            message = ", or ".join([first, *(other.removeprefix("should be ") for other in rest)])
            problems.add((*where, *path), message, _value_at(options, path))
    return None


def _trace(fault: ErrorDetails, model: type[Options], options: Any) -> tuple[Where, type[Options]]:
    """The keys that lead to a fault, less pydantic's names for union members, and the model that owns the last."""
    path: list[str | int] = []
    owner = inner = model
    for key in fault["loc"]:
        is_last = key == fault["loc"][-1] and fault["type"] == "missing" and isinstance(key, str)
        if _value_at(options, (*path, key)) is NO_VALUE and not is_last:
            continue
        path.append(key)
        owner = inner
        if field := owner.model_fields.get(str(key)):
            types = (each for each in admitted(field.annotation) if isinstance(each, type))
            inner = next((each for each in types if issubclass(each, Options)), owner)
    return tuple(path), owner


def _value_at(data: Any, path: Where) -> Any:
    for key in path:
        if isinstance(data, Mapping):
            data = next((value for own, value in data.items() if canonical(own) == canonical(key)), NO_VALUE)
        elif isinstance(data, list | tuple) and isinstance(key, int) and key < len(data):
            data = data[key]
        else:
            return NO_VALUE
    return data if path else NO_VALUE


def _reword(fault: ErrorDetails, path: Where, known: set[str]) -> str:
    kind = fault["type"]
    if kind == "extra_forbidden":
        if ":" in (key := str(path[-1])):
            return f"unknown option; put a space after the colon, as in {key.replace(':', ': ', 1)}"
        if fault["input"] is None:
            return f"unknown option; put text that holds a comma in quotes, or else {suggestion(key, known)}"
        return f"unknown option; {suggestion(key, known)}"
    if kind == "missing":
        return "must be given" if isinstance(fault["loc"][-1], str) else "has too few items"
    if kind == "literal_error":
        near = suggestion(fault["input"], re.findall(r"'(.*?)'", expected := fault["ctx"]["expected"]))
        return f"should be {expected.replace(chr(39), '')}" + (f"; {near}" if near.endswith("?") else "")
    for prefix, wanted in PLAIN_WORDS.items():
        if kind.startswith(prefix):
            return f"should be {wanted}"
    return fault["msg"].removeprefix("Input ").removeprefix("Value error, ")


PLAIN_WORDS = {
    "int_": "a whole number",
    "float_": "a number",
    "bool_": "true or false",
    "string_type": "text",
    "path_type": "a path",
    "model_": "a mapping",
    "dict_type": "a mapping",
    "tuple_type": "a list",
    "list_type": "a list",
}
