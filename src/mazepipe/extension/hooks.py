"""The two hooks that carry the system."""

from __future__ import annotations

from typing import TYPE_CHECKING

import pluggy

if TYPE_CHECKING:
    from mazepipe.extension.context import Context
    from mazepipe.extension.kinds import Stage
    from mazepipe.extension.registry import Registry
    from mazepipe.model.maze import Maze

PROJECT = "mazepipe"

hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)


@hookspec
def mazepipe_register(registry: Registry) -> None:
    """Add plugin classes with `registry.add`."""


@hookspec(firstresult=True)
def mazepipe_run_stage(stage: Stage, maze: Maze, context: Context) -> Maze | None:
    """Run one stage. Wrap this to time or log every stage, or return a maze to stand in for one."""
