"""Checking what each `mazepipe_run_stage` hook returns, since pluggy hands on only the last result."""

from collections.abc import Callable, Generator
from functools import wraps
from typing import Any

import pluggy

from mazepipe.errors import PluginError
from mazepipe.model.maze import Maze

Hook = Callable[..., Any]


def runs_the_stage(hook: pluggy.HookImpl) -> bool:
    return hook.function.__module__ == "mazepipe.builtin"


def guard(hook: pluggy.HookImpl, owner: str) -> None:
    """Have a wrong result fail where it arises, so that no wrapper further out is blamed for it."""
    if not (runs_the_stage(hook) or hook.hookwrapper):  # pluggy's older kind of wrapper returns nothing
        guarded = _wrapper if hook.wrapper else _stand_in
        hook.function = wraps(hook.function)(guarded(hook.function, owner))  # type: ignore[misc]


def _wrapper(function: Hook, owner: str) -> Hook:
    def guarded(*arguments: object) -> Generator[None, Maze, Maze]:
        if isinstance(result := (yield from function(*arguments)), Maze):
            return result
        raise no_maze(owner, result, "a wrapper must `return` the maze that `yield` gave it")

    return guarded


def _stand_in(function: Hook, owner: str) -> Hook:
    def guarded(*arguments: object) -> Maze | None:
        if isinstance(result := function(*arguments), Maze | None):
            return result
        raise no_maze(owner, result, "return None to let the stage run")

    return guarded


def no_maze(owner: str, result: object, advice: str) -> PluginError:
    shown = "None" if result is None else type(result).__name__
    return PluginError(f"{owner} failed: it returned {shown}, not a Maze; {advice}")
