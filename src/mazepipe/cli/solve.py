import click

from mazepipe.cli.session import Session, output_option, warn
from mazepipe.engine.api import run_to_files


@click.command("solve")
@click.argument("file")
@click.option("--start", metavar="X,Y", help="Where to start, counted from 0 at the top left.")
@click.option("--goal", "goals", multiple=True, metavar="X,Y", help="Where to go. Repeatable: the nearest wins.")
@click.option("--algorithm", default="bfs", metavar="NAME", help="A solver from `mazepipe list`.")
@output_option
@click.pass_obj
def command(
    session: Session,
    file: str,
    start: str | None,
    goals: tuple[str, ...],
    algorithm: str,
    paths: tuple[str, ...],
) -> None:
    """Solve the maze in a file.

    \b
    Example:
      mazepipe solve maze.json -o solved.png
    """
    load = {"path": file} | ({"start": start} if start else {}) | ({"goals": goals} if goals else {})
    config = {"pipeline": [{"load": load}, {"solve": algorithm}]}
    report = run_to_files(config, session.outputs(paths, solution=True), 0, session.registry)
    report.seed = None
    warn(report)
