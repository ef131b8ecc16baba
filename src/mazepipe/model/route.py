"""A maze keeps its route in four bytes a cell. As a tuple of ints it takes ten times that, so one is made on demand."""

from array import array
from functools import cached_property
from typing import Annotated, Any

from pydantic import SerializerFunctionWrapHandler, ValidatorFunctionWrapHandler, WrapSerializer, WrapValidator

from mazepipe.model.cells import Cell, Cells


class Route(Cells):
    @cached_property
    def as_tuple(self) -> tuple[int, ...]:
        return tuple(self.numbers)

    def __reduce__(self) -> tuple[Any, ...]:
        return Route, (self.numbers,)


def _packed(given: Any, as_tuple: ValidatorFunctionWrapHandler) -> Route:
    if type(given) is Route:
        return given
    try:
        return Route(array("i", as_tuple(given)))
    except OverflowError:
        raise ValueError("it holds a number that is no cell") from None


def _unpacked(route: Route, write: SerializerFunctionWrapHandler) -> Any:
    return write(route.as_tuple)


Solution = Annotated[tuple[Cell, ...], WrapValidator(_packed), WrapSerializer(_unpacked)]
"""The type of a field that is given as any cells, and stored as a `Route`."""


class Unpacking:
    """Makes a `Solution` field read as a tuple. Having `__set__` puts it ahead of the value that pydantic stored."""

    def __init__(self, field: str) -> None:
        self.field = field

    def __get__(self, model: object, owner: type) -> tuple[int, ...] | None:
        if model is None:  # pydantic would take this for the field's default in a subclass
            raise AttributeError(self.field)
        route: Route | None = vars(model)[self.field]
        return None if route is None else route.as_tuple

    def __set__(self, model: object, value: object) -> None:
        raise AttributeError(f"{self.field} cannot be changed")
