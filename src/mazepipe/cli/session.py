"""What the commands share."""

from __future__ import annotations

import re
import sys
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import click

from mazepipe.text import printable

if TYPE_CHECKING:
    from mazepipe.engine.api import Outputs
    from mazepipe.extension.registry import Registry


class Session:
    debug = False
    plugin_files: Sequence[str] = ()

    @cached_property
    def registry(self) -> Registry:
        from mazepipe.engine.plugins import load_plugins

        registry = load_plugins(self.plugin_files)
        for name, reason in registry.broken.items():
            warn(f"warning: the plugin {name} is broken and was skipped: {reason}")
        return registry

    def outputs(self, paths: Sequence[str], solution: bool) -> Outputs:
        """Each -o with its renderer's options; with none, the terminal."""
        from mazepipe.engine.api import showing_solution

        if paths:
            return showing_solution(paths, self.registry) if solution else [(path, {}) for path in paths]
        pretty = sys.stdout.isatty() and "utf" in sys.stdout.encoding.lower()
        return [("-", {"solution": solution, "style": "unicode" if pretty else "lines"})]


def say(text: object) -> None:
    """A result, on standard output."""
    click.echo(printable(str(text)))


def warn(text: object) -> None:
    """A summary, warning or error, on standard error."""
    click.echo(printable(str(text)), err=True)


def parse_size(context: click.Context, option: click.Parameter, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    if not (match := re.fullmatch(r"\s*(\d{1,18})\s*(?:[xX×]\s*(\d{1,18})\s*)?", text)):
        raise click.BadParameter(f"{text!r} is not a size such as 30x20, or 12")
    return int(match[1]), int(match[2] or match[1])


class WholeNumber(click.IntRange):
    name = "whole number"


seed_option = click.option("--seed", type=WholeNumber(0), metavar="N", help="The same seed gives the same maze.")
output_option = click.option(
    "-o",
    "--output",
    "paths",
    multiple=True,
    metavar="FILE",
    help="Write here; the suffix picks the format. Repeatable.",
)
