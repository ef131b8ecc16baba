"""What pydantic finds wrong with options, as problems in plain words."""

import reprlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, Self, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails, InitErrorDetails, PydanticCustomError

from mazepipe.errors import InputError, Key, MazepipeError, MisuseError, Problem
from mazepipe.names import admitted, canonical, did_you_mean, suggestion

Model = TypeVar("Model", bound=BaseModel)

NO_VALUE: Any = object()
WANTED = {
    "int_": "a whole number",
    "float_": "a number",
    "decimal_parsing": "a number",
    "finite_number": "a finite number",
    "bool_": "true or false",
    "string_type": "text",
    "path_type": "a path",
    "model_": "a mapping",
    "dict_type": "a mapping",
    "tuple_type": "a list",
    "list_type": "a list",
    "greater_than_equal": "greater than or equal to {ge}",
    "greater_than": "greater than {gt}",
    "less_than_equal": "less than or equal to {le}",
    "less_than": "less than {lt}",
}
"""What a value should be, by how the type of pydantic's error begins."""


class UnknownOption(Problem):
    """A key that is none of the options."""


class OptionsError(MisuseError, ValidationError):
    """Bad options given to a constructor. Programs may catch it as pydantic's own error, too."""

    @classmethod
    def of(cls, error: ValidationError, model: type[BaseModel], options: Mapping[str, Any]) -> Self:
        details: list[InitErrorDetails] = [
            {
                "type": PydanticCustomError(fault["type"], fault["msg"], fault.get("ctx")),
                "loc": fault["loc"],
                "input": fault["input"],
            }
            for fault in error.errors()
        ]
        return cls.from_exception_data(error.title, details).holding(_problems_in(error, model, options))

    def __str__(self) -> str:
        return Exception.__str__(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return InputError, self.args, self.__dict__


def shown(value: Any) -> str | None:
    if value is NO_VALUE:
        return None
    if isinstance(value, str):
        return value if value.isprintable() and 0 < len(value) <= 80 else reprlib.repr(value)
    return "nothing" if value is None else reprlib.repr(value).replace("'", "")


def validated(model: type[Model], options: Mapping[str, Any], context: object, other_keys: Iterable[str] = ()) -> Model:
    """The model with these options, or an InputError. `other_keys` may stand beside its own."""
    try:
        return model.model_validate(options, context=context)
    except ValidationError as error:
        raise InputError().holding(_problems_in(error, model, options, other_keys)) from None


def _problems_in(
    error: ValidationError, model: type[BaseModel], options: Mapping[str, Any], other_keys: Iterable[str] = ()
) -> Iterator[Problem]:
    """One problem for each key that is wrong."""
    by_key: dict[Key, list[tuple[ErrorDetails, type[BaseModel]]]] = {}
    for fault in error.errors():
        key, owner = _trace(fault, model, options)
        by_key.setdefault(key, []).append((fault, owner))
    for key, faults in by_key.items():
        # Every member of a union complains; one that got further into the value is the one that was meant.
        if not any(other[: len(key)] == key for other in by_key if len(other) > len(key) > 0):
            owner = faults[0][1]
            known = {*owner.model_fields, *(other_keys if owner is model else ())} - {"delegate"}
            for problem in _problems([fault for fault, _ in faults], key, owner, known):
                if problem.file:
                    yield problem.under(key)
                else:
                    whole_key = (*key, *problem.key)
                    yield replace(problem, key=whole_key, value=shown(_value_at(options, whole_key)))


def _trace(fault: ErrorDetails, model: type[BaseModel], options: Any) -> tuple[Key, type[BaseModel]]:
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
            inner = next((each for each in types if issubclass(each, BaseModel)), owner)
    return tuple(path), owner


def _value_at(data: Any, path: Key) -> Any:
    for key in path:
        if isinstance(data, Mapping):
            data = next((value for own, value in data.items() if canonical(own) == canonical(key)), NO_VALUE)
        elif isinstance(data, list | tuple) and isinstance(key, int) and key < len(data):
            data = data[key]
        else:
            return NO_VALUE
    return data if path else NO_VALUE


def _problems(faults: list[ErrorDetails], key: Key, owner: type[BaseModel], known: set[str]) -> Iterable[Problem]:
    """The faults of one value, which has several if it fits no member of a union."""
    for fault in faults:
        if isinstance(raised := fault.get("ctx", {}).get("error"), Exception):
            return raised.problems if isinstance(raised, MazepipeError) else [Problem(str(raised))]
        if fault["type"] == "extra_forbidden":
            return [UnknownOption("unknown option", _advice_on_unknown(str(key[-1]), fault["input"], known))]
        if fault["type"] == "missing":
            return [Problem("must be given" if isinstance(fault["loc"][-1], str) else "has too few items")]
    choices = _choices(owner, key)
    wanted = [_wanted(fault, choices) for fault in faults]
    if None in wanted:
        return [Problem(faults[wanted.index(None)]["msg"])]
    near = did_you_mean(faults[0]["input"], choices)
    return [Problem(f"should be {', or '.join(dict.fromkeys(filter(None, wanted)))}", near)]


def _advice_on_unknown(name: str, value: Any, known: set[str]) -> str:
    if ":" in name:
        return f"put a space after the colon, as in {name.replace(':', ': ', 1)}"
    return "put text that holds a comma in quotes, or else " * (value is None) + suggestion(name, known)


def _choices(owner: type[BaseModel], key: Key) -> list[str]:
    """The literal values of the innermost field that the key leads through."""
    fields = {canonical(name): field for name, field in owner.model_fields.items()}
    field = next((fields[name] for name in map(canonical, reversed(key)) if name in fields), None)
    values = admitted(field.annotation) if field else ()
    return [
        str(each).lower() if isinstance(each, bool) else str(each) for each in values if isinstance(each, str | int)
    ]


def _wanted(fault: ErrorDetails, choices: list[str]) -> str | None:
    if fault["type"] in ("literal_error", "enum") and choices:
        return " or ".join(filter(None, [", ".join(choices[:-1]), choices[-1]]))
    bounds = {
        name: f"{bound:.15g}" if isinstance(bound, float) else bound for name, bound in fault.get("ctx", {}).items()
    }
    return next((words.format_map(bounds) for start, words in WANTED.items() if fault["type"].startswith(start)), None)
