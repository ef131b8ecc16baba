"""The base of everything that a config sets: strict about mistakes, relaxed about spelling."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    ValidationInfo,
    field_validator,
    model_validator,
)


def canonical(name: object) -> str:
    """Names ignore letter case, and a hyphen counts as an underscore."""
    return str(name).lower().replace("-", "_")


def suggestion(name: object, known: Iterable[str]) -> str:
    """What to tell someone who typed `name` where one of `known` belongs."""
    import difflib

    choices = sorted(known)
    if near := difflib.get_close_matches(canonical(name), choices, n=3):
        return f"did you mean {' or '.join(near)}?"
    return f"choose from {', '.join(choices)}" if choices else "there is nothing to set here"


@dataclass
class Inputs:
    """The files that a config reads, gathered as its options are validated."""

    folder: Path
    paths: list[Path]


def _in_config_folder(path: Path, info: ValidationInfo) -> Path:
    if isinstance(inputs := info.context, Inputs):
        inputs.paths.append(path := inputs.folder / path)
    return path


InputPath = Annotated[Path, AfterValidator(_in_config_folder)]
"""A file to read: absolute, or relative to the config that names it."""

Share = Annotated[float, Field(ge=0, le=1)]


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


class Options(BaseModel):
    """A frozen set of options. A field's description is its help."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        validate_default=True,
        coerce_numbers_to_str=True,
        defer_build=True,  # a run builds validators only for the plugins that it uses
    )

    @model_validator(mode="before")
    @classmethod
    def _accept_any_spelling_of_keys(cls, given: Any) -> Any:
        if not isinstance(given, Mapping):
            return given
        keys = {canonical(name): name for name in cls.model_fields}
        return {keys.get(canonical(key), key): value for key, value in given.items()}

    @field_validator("*", mode="before")
    @classmethod
    def _accept_any_spelling_of_choices(cls, value: Any, info: ValidationInfo) -> Any:
        if not isinstance(value, str | bool):
            return value
        field = cls.model_fields.get(info.field_name or "")
        allowed = list(admitted(field.annotation)) if field else []
        for choice in allowed:
            if isinstance(choice, str | int) and canonical(choice) == (canonical(value).lstrip("0") or "0"):
                return choice
        if isinstance(value, bool) and bool not in allowed and (int in allowed or float in allowed):
            raise ValueError("should be a number")
        return value
