"""The two hooks that carry the system. The registry is built on them, so they cannot name its types."""

import pluggy

PROJECT = "mazepipe"

hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)


@hookspec
def mazepipe_register(registry: object) -> None:
    """Add plugin classes to a `Registry`."""


@hookspec(firstresult=True)
def mazepipe_run_stage(stage: object, maze: object, context: object) -> object:
    """Run one stage. Wrap this to time or log every stage, or return a maze to stand in for one."""
