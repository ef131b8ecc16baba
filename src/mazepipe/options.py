"""The base of everything that a config sets: strict about mistakes, relaxed about spelling."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    GetPydanticSchema,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)
from pydantic_core import core_schema

from mazepipe.errors import InputTypeError
from mazepipe.names import admitted as admitted
from mazepipe.names import canonical as canonical
from mazepipe.names import suggestion as suggestion
from mazepipe.option_problems import OptionsError


@dataclass
class Inputs:
    """The files that a config reads, gathered as its options are validated."""

    folder: Path
    paths: list[Path]


def in_config_folder(path: Path, info: ValidationInfo) -> Path:
    if isinstance(inputs := info.context, Inputs):
        inputs.paths.append(path := inputs.folder / path)
    return path


InputPath = Annotated[Path, AfterValidator(in_config_folder)]
"""A file to read: absolute, or relative to the config that names it."""

Share = Annotated[float, Field(ge=0, le=1)]


def converted(read: Callable[[Any, ValidationInfo], Any], write: Callable[[Any], Any]) -> GetPydanticSchema:
    """Annotates a field that only these functions read and write. `PlainValidator` would build a second schema."""
    writing = core_schema.plain_serializer_function_ser_schema(write)
    return GetPydanticSchema(lambda *_: core_schema.with_info_plain_validator_function(read, serialization=writing))


class _ReportsBadOptions(type(BaseModel)):  # type: ignore[misc]
    """A metaclass, since pydantic would call an `__init__` of ours during validation, and without its context."""

    def __call__(cls: Any, /, *arguments: Any, **options: Any) -> Any:
        if arguments and cls.__init__ is BaseModel.__init__:
            raise InputTypeError(f"{cls.__name__} takes its options by name")
        try:
            return super().__call__(*arguments, **options)
        except ValidationError as error:
            raise OptionsError.of(error, cls, options) from None


if TYPE_CHECKING:  # mypy cannot follow a metaclass that is built on `type(BaseModel)`
    _Model = BaseModel
else:

    class _Model(BaseModel, metaclass=_ReportsBadOptions):
        model_config = ConfigDict(defer_build=True)


class Options(_Model):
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
