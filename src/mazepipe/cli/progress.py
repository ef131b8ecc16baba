"""A progress bar that shows only on a terminal, and only once a run has proved slow."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress as Bar

    from mazepipe.engine.pipeline import Progress

QUIET_SECONDS = 0.3
SECONDS_BETWEEN_DRAWS = 0.1


@contextmanager
def progress_bar() -> Iterator[Progress | None]:
    bar: Bar | None = None
    due = time.monotonic() + QUIET_SECONDS

    def show(what: str, done: int, total: int) -> None:
        nonlocal bar, due
        if time.monotonic() < due or (bar is None and done == total):
            return
        bar = bar or _start()
        bar.update(bar.task_ids[0], description=what, completed=done, total=total, refresh=True)
        due = time.monotonic() + SECONDS_BETWEEN_DRAWS

    try:
        yield show if sys.stderr.isatty() else None
    finally:
        if bar is not None:
            bar.stop()


def _start() -> Bar:
    from rich import progress
    from rich.console import Console

    columns = (
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        "{task.description}",
        progress.TimeRemainingColumn(),
    )
    bar = progress.Progress(
        *columns, console=Console(stderr=True), transient=True, auto_refresh=False, redirect_stdout=False
    )
    bar.add_task("")
    bar.start()
    return bar
