from pathlib import Path

import click

from mazepipe.cli.session import Session, warn
from mazepipe.engine.examples import write_example


@click.command("init")
@click.argument("name")
@click.pass_obj
def command(session: Session, name: str) -> None:
    """Write an example config, NAME.yaml, to start from.

    A schema file beside it lets an editor complete every option.

    \b
    Example:
      mazepipe init classic && mazepipe run classic.yaml
    """
    config, schema = write_example(name, Path(), session.registry)
    warn(f"wrote    {config}\nwrote    {schema}\nnext     mazepipe run {config}")
