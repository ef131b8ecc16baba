"""A cached property for objects that are made by the million."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    cached = cached_property
else:

    class cached(cached_property):
        """Python 3.11's own takes a lock, which costs a batch of small mazes 3% of its time. 3.12 dropped it too."""

        def __get__(self, instance: Any, owner: type | None = None) -> Any:
            if instance is None:
                return self
            value = instance.__dict__[self.attrname] = self.func(instance)
            return value
