"""Running a stage through the hooks around it, and naming the one that fails."""

import inspect
import traceback
from collections.abc import Callable, Generator
from functools import wraps
from types import SimpleNamespace
from typing import Any

import pluggy

from mazepipe.errors import PluginError
from mazepipe.extension import hooks
from mazepipe.model.maze import Maze

Hook = Callable[..., Any]
HOOK = "mazepipe_run_stage"


class StageHooks:
    def __init__(self) -> None:
        self._manager = pluggy.PluginManager(hooks.PROJECT)
        self._manager.add_hookspecs(hooks)
        self._manager.register(SimpleNamespace(mazepipe_run_stage=_run_the_stage))
        self.run: Hook = self._manager.hook.mazepipe_run_stage
        self.owners: dict[Hook, str] = {}
        """Each plugin's hook, with the name of its package or file."""

    def add(self, module: object, owner: str) -> None:
        """Take in a module's hooks, each behind a guard, since pluggy hands on only the last result."""
        for name in dir(module):
            options = self._manager.parse_hookimpl_opts(module, name)
            if options is None or (options.get("specname") or name) != HOOK:
                continue
            hook = getattr(module, name)
            self.owners[hook] = owner
            if not options.get("hookwrapper"):  # pluggy's older kind of wrapper returns nothing
                guard = _guard_wrapper if options.get("wrapper") else _guard_stand_in
                hook = wraps(hook)(guard(hook, _hook_of(owner)))
            self._manager.register(SimpleNamespace(**{name: hook}))

    def culprit(self, error: BaseException) -> str | None:
        """The hook that an error came out of, or None if it was the stage itself."""
        by_code = {inspect.unwrap(hook).__code__: owner for hook, owner in self.owners.items()}
        suspects = list(self.owners.values())
        for frame, _ in traceback.walk_tb(error.__traceback__):
            if frame.f_code is _run_the_stage.__code__:
                return None
            if frame.f_code in by_code:
                suspects = [by_code[frame.f_code]]
        return _hook_of(" or ".join(suspects)) if suspects else None


def _hook_of(owner: str) -> str:
    return f"the {HOOK} hook of {owner}"


@hooks.hookimpl(trylast=True)
def _run_the_stage(stage: Any, maze: Maze, context: object) -> Maze:
    if isinstance(result := stage.run(maze, context), Maze):
        return result
    raise _no_maze(stage.owner(), result, "`return` the maze or a changed copy")


def _guard_wrapper(function: Hook, owner: str) -> Hook:
    def guarded(*arguments: object) -> Generator[None, Maze, Maze]:
        if isinstance(result := (yield from function(*arguments)), Maze):
            return result
        raise _no_maze(owner, result, "a wrapper must `return` the maze that `yield` gave it")

    return guarded


def _guard_stand_in(function: Hook, owner: str) -> Hook:
    def guarded(*arguments: object) -> Maze | None:
        if isinstance(result := function(*arguments), Maze | None):
            return result
        raise _no_maze(owner, result, "return None to let the stage run")

    return guarded


def _no_maze(owner: str, result: object, advice: str) -> PluginError:
    shown = "None" if result is None else type(result).__name__
    return PluginError.of(owner, f"it returned {shown}, not a Maze; {advice}")
