"""The command line: one module a command, each a thin shell over the Python API."""

import gc
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from types import FrameType

import click

from mazepipe.cli.session import Session, warn
from mazepipe.errors import MazepipeError
from mazepipe.version import VERSION

COMMANDS = ("run", "make", "solve", "play", "validate", "init", "list", "schema")
INTERRUPTED, PIPE_CLOSED, TERMINATED = 130, 141, 143


def _turn_on_debug(context: click.Context, _: click.Parameter, wanted: bool) -> None:
    context.obj.debug |= wanted


debug_option = click.option(
    "--debug",
    is_flag=True,
    expose_value=False,
    callback=_turn_on_debug,
    help="Show the traceback of an error.",
)


class Commands(click.Group):
    """Imports a command only when it is used."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        if cmd_name not in self.commands:
            self.commands[cmd_name] = debug_option(import_module(f"{__name__}.{cmd_name}").command)
        return self.commands[cmd_name]


def _show_version(context: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted:
        from mazepipe.kernels import COMPILED

        click.echo(f"mazepipe {VERSION} (kernels {'compiled' if COMPILED else 'interpreted'})")
        context.exit()


@click.group("mazepipe", cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--plugin", "plugins", multiple=True, metavar="FILE.py", help="Load an unpackaged plugin. Repeatable.")
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    help="Show the version.",
)
@debug_option
@click.pass_obj
def mazepipe(session: Session, plugins: tuple[str, ...]) -> None:
    """Generate, solve, draw, print and play mazes.

    \b
    Examples:
      mazepipe make --size 15x8 --solution
      mazepipe init classic && mazepipe run classic.yaml
    """
    session.plugin_files = plugins


class Terminated(BaseException):
    """SIGTERM, as an exception, so that temporary files and workers are cleaned up."""


def _terminate(number: int, frame: FrameType | None) -> None:
    raise Terminated


def run(arguments: Sequence[str]) -> int:
    """Carry out a command line, and return its exit status."""
    session = Session()
    try:
        with mazepipe.make_context("mazepipe", list(arguments), obj=session) as context:
            mazepipe.invoke(context)
        sys.stdout.flush()
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python would complain as it exits
        return PIPE_CLOSED
    except KeyboardInterrupt:
        warn("interrupted")
        return INTERRUPTED
    except Terminated:
        return TERMINATED
    except Exception as error:
        return _report(error, session.debug)
    return 0


def _report(error: Exception, debug: bool) -> int:
    if debug:
        import traceback

        traceback.print_exception(error)
    expected = isinstance(error, MazepipeError)
    status = error.exit_status if isinstance(error, MazepipeError) else MazepipeError.exit_status
    message = "out of memory" if isinstance(error, MemoryError) else f"{type(error).__name__}: {error}"
    hint = " (--debug shows the traceback)" if not debug and (not expected or error.__cause__) and status == 3 else ""
    warn(f"error: {error if expected else message}{hint}")
    return status


def main() -> None:
    signal.signal(signal.SIGTERM, _terminate)
    # Imports make objects by the hundred thousand that all live on, so collecting them often only costs time.
    gc.set_threshold(200_000)
    status = run(sys.argv[1:])
    gc.freeze()
    sys.exit(status)
