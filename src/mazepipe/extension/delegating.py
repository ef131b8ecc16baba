"""Stages that hand their work to a plugin of another kind, as `generate` does to a generator."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar

from pydantic import Field, InstanceOf

from mazepipe.extension.kinds import Stage
from mazepipe.extension.plugin import Plugin
from mazepipe.extension.registry import Registry


class DelegatingStage(Stage):
    """In a config, the delegate's options stand beside the stage's own."""

    delegate_kind: ClassVar[type[Plugin]]
    delegate_key: ClassVar[str]
    default_delegate: ClassVar[str | None] = None
    reserved_keys = frozenset({"id"})

    delegate: InstanceOf[Plugin] = Field(exclude=True)

    def owner(self) -> str:
        return f"{self.delegate.label()}, in {self.label()},"

    @classmethod
    def infer_delegate(cls, options: Mapping[str, Any], registry: Registry, folder: Path) -> type[Plugin]:
        """The plugin to use when the config names none."""
        return registry.find(cls.delegate_kind, cls.default_delegate or "")
