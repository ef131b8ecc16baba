from pathlib import Path

import click

from mazepipe.cli.session import Session, say, warn
from mazepipe.engine.file_validation import validate_file
from mazepipe.errors import MazepipeError


@click.command("validate")
@click.argument("files", nargs=-1, required=True, type=Path, metavar="FILE...")
@click.pass_obj
def command(session: Session, files: tuple[Path, ...]) -> None:
    """Check configs or maze documents, and run nothing.

    \b
    Example:
      mazepipe validate classic.yaml out/classic/maze.json
    """
    status, registry = 0, session.registry
    for file in files:
        try:
            content, warnings = validate_file(file, registry)
            say(f"{file}: {content}")
            for warning in warnings:
                warn(f"warning: {warning}")
        except MazepipeError as error:
            warn(f"error: {error}")
            status = max(status, error.exit_status)
    raise click.exceptions.Exit(status)
