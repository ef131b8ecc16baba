"""The base classes of stages."""

from abc import abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar

from pydantic import Field, InstanceOf, model_validator

from mazepipe.extension.by_name import default_registry
from mazepipe.extension.context import Context, Plan
from mazepipe.extension.plugin import Claim, FileMaker, Plugin
from mazepipe.extension.registry import Registry
from mazepipe.model.maze import Maze


class Stage(FileMaker):
    """A step of a pipeline: it takes a maze and returns one."""

    category = "stage"
    shapes: ClassVar[Any] = Claim(True)
    """Whether it can change the maze. If so, it is listed in the provenance."""

    def check(self, plan: Plan) -> None:
        """Before anything runs: raise `InputError` if the stage cannot stand here, and update `plan`."""
        plan.require_maze()

    @abstractmethod
    def run(self, maze: Maze, context: Context) -> Maze:
        """Return the maze or a changed copy, or raise `Rejected` to have it replaced.

        A first stage, whose `check` calls `plan.begin_maze()`, is given the configured grid with every wall standing.
        """


class FileStage(Stage):
    """A stage that does nothing but write files, and so is left out where only the mazes are wanted."""

    shapes = False


class DelegatingStage(Stage):
    """A stage that hands its work to a plugin of another kind, whose options stand beside its own in a config."""

    delegate_kind: ClassVar[type[Plugin]]
    delegate_key: ClassVar[str]
    """The key that names the delegate."""
    default_delegate: ClassVar[str | None] = None
    reserved_keys = frozenset({"id"})

    delegate: InstanceOf[Plugin] = Field(exclude=True)

    def owner(self) -> str:
        return f"{self.delegate.label()}, in {self.label()},"

    @classmethod
    def infer_delegate(cls, options: Mapping[str, Any], registry: Registry, folder: Path) -> type[Plugin]:
        """The plugin to use when the config names none. `folder` is the config's."""
        return registry.find(cls.delegate_kind, cls.default_delegate or "")

    @model_validator(mode="before")
    @classmethod
    def _make_the_delegate(cls, given: Any) -> Any:
        """A config's builder does this itself, to report the faults of both plugins together."""
        if not isinstance(given, Mapping) or "delegate" in given:
            return given
        plugin = delegate_class(cls, given, default_registry(), Path())
        own, theirs = divide_options(cls, plugin, given)
        return own | {"delegate": plugin(**theirs)}


def delegate_class(
    stage: type[DelegatingStage], options: Mapping[str, Any], registry: Registry, folder: Path
) -> type[Plugin]:
    if (name := options.get(stage.delegate_key)) is None:
        return stage.infer_delegate(options, registry, folder)
    return registry.find(stage.delegate_kind, name)


def divide_options(
    stage: type[DelegatingStage], delegate: type[Plugin], options: Mapping[str, Any]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The stage's options and the delegate's. One that both have is the delegate's, who may have had it first."""
    own_keys = stage.model_fields.keys() - delegate.model_fields.keys() - {"delegate"}
    own = {key: value for key, value in options.items() if key in own_keys}
    return own, {key: value for key, value in options.items() if key not in own and key != stage.delegate_key}
