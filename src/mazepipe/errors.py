"""Every error that mazepipe raises on purpose. Each knows the exit status that it stands for."""

from collections.abc import Iterator
from contextlib import contextmanager


class MazepipeError(Exception):
    """The base of our errors: a plugin or the system failed, unless a subclass says otherwise."""

    exit_status = 3


class InputError(MazepipeError, ValueError):
    """Bad usage, config or input file."""

    exit_status = 2


class InvalidMazeError(MazepipeError, ValueError):
    """Walls, ends or a solution that do not make a maze."""


class PluginError(MazepipeError):
    """A plugin crashed or broke its contract."""


class UnmetError(MazepipeError):
    """The answer is no: there is no route, or a count or a print rule cannot be met."""

    exit_status = 1


class Rejected(MazepipeError):
    """Raised by a stage to have its maze replaced by another.

    `value` is what the maze measured and `miss` how far off that was; a run that gives up reports the nearest.
    """

    exit_status = 1

    def __init__(self, condition: str, value: int | None = None, miss: int = 0) -> None:
        super().__init__(condition)
        self.value = value
        self.miss = miss


def blamed(owner: str, error: BaseException) -> Exception:
    """The error to report when `error` came out of the plugin described by `owner`."""
    if isinstance(error, MazepipeError | BrokenPipeError) and not isinstance(error, InvalidMazeError):
        return error
    import traceback

    fault = str(error) if isinstance(error, InvalidMazeError) else f"{type(error).__name__}: {error}"
    for frame, _ in traceback.walk_tb(error.__traceback__):
        # Any stage may call a plugin's grid, which then answers for its own crash.
        plugin = None if frame.f_globals.get("__name__", "").startswith("mazepipe.") else frame.f_locals.get("self")
        if plugin is not None and getattr(plugin, "category", None) == "grid":
            owner = plugin.label()
    failure = PluginError(f"{owner} failed: {fault}")
    failure.__cause__ = error
    return failure


@contextmanager
def blame(owner: str) -> Iterator[None]:
    """Turn whatever a plugin raises by accident into a PluginError that names it."""
    try:
        yield
    except (Exception, SystemExit) as error:
        raise blamed(owner, error)  # noqa: B904  (blamed() sets the cause)
