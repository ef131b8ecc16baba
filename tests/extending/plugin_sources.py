"""Plugin files for tests to load."""

from pathlib import Path
from textwrap import dedent

COMB = '''\
from collections.abc import Iterator

import mazepipe


class Comb(mazepipe.Generator):
    """Link each cell to an earlier neighbor."""

    name = "comb"
    straightness: float = 0.5

    def carve(self, grid: mazepipe.Grid, rng: mazepipe.Rng) -> Iterator[tuple[int, int]]:
        for cell in grid.cells:
            if earlier := [other for other in grid.neighbors(cell) if other < cell]:
                yield cell, max(earlier) if rng.random() < self.straightness else rng.choice(earlier)


@mazepipe.hookimpl
def mazepipe_register(registry: mazepipe.Registry) -> None:
    registry.add(Comb)
'''


def plugin_source(base, body, head=""):
    """A file that registers one plugin, called `mine`."""
    members = "".join(f"    {line}\n" for line in ['name = "mine"', *dedent(body).splitlines()])
    return (
        f"{dedent(head)}\nimport mazepipe\n\nclass Mine(mazepipe.{base}):\n{members}\n"
        "@mazepipe.hookimpl\ndef mazepipe_register(registry):\n    registry.add(Mine)\n"
    )


def with_plugins(**sources):
    """Saves each source as NAME.py, and gives the start of a command line that loads them."""
    arguments = []
    for name, source in sources.items():
        Path(f"{name}.py").write_text(dedent(source), "utf-8")
        arguments += ["--plugin", f"{name}.py"]
    return arguments
