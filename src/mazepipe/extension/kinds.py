"""The seven base classes of plugins.

Annotations here are not postponed: pydantic would parse them again for every plugin, at every start.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, BinaryIO, ClassVar

from pydantic import ConfigDict, Field

from mazepipe.errors import InputError
from mazepipe.extension.context import Context, Plan
from mazepipe.extension.plugin import Claim, FileMaker, Plugin
from mazepipe.kernels.rng import Rng
from mazepipe.kernels.trace import Trace
from mazepipe.model.grid import Grid
from mazepipe.model.lattice import Capabilities, Lattice
from mazepipe.model.maze import Maze
from mazepipe.model.passages import Passages


class GridKind(Plugin, Lattice):
    """A shape of cells. Masks, generators, solvers and pictures then work on it with no further code."""

    model_config = ConfigDict(ignored_types=(Capabilities,))

    category = "grid"
    reserved_keys = Plugin.reserved_keys | {"mask", "weave"}

    def describe(self) -> dict[str, Any]:
        return {"kind": self.name, **self.model_dump(mode="json")}

    @classmethod
    def options_for_size(cls, width: int, height: int) -> dict[str, int]:
        """The options that `--size WIDTHxHEIGHT` stands for."""
        if not {"width", "height"} <= cls.model_fields.keys():
            raise InputError(f"{cls.label()} has no width and height; give its options in a config")
        return {"width": width, "height": height}


class Generator(Plugin):
    """An algorithm that carves passages."""

    category = "generator"
    perfect: ClassVar[Any] = Claim(True)
    """Whether there is exactly one route between any two cells. The `generate` stage checks the claim."""

    def supports(self, grid: Grid) -> bool:
        """Whether it works on this grid. Any other is refused before anything runs."""
        return grid.is_plain_square

    @abstractmethod
    def carve(self, grid: Grid, rng: Rng) -> Iterable[tuple[int, int]] | Passages:
        """Yield each passage as two neighboring cells, or return them all as `Passages`."""

    def carve_traced(self, grid: Grid, rng: Rng, trace: Trace) -> Iterable[tuple[int, int]] | Passages:
        """Override this to show more in an animation than passages appearing. It must carve the same maze."""
        return self.carve(grid, rng)


class Solver(Plugin):
    """An algorithm that finds a route."""

    category = "solver"
    shortest: ClassVar[Any] = Claim(False)
    """Whether its route is always a shortest one. `mazepipe.testing` checks the claim."""

    @abstractmethod
    def solve(self, maze: Maze, rng: Rng) -> Sequence[int] | None:
        """The cells from the start to a goal, both included, or None if there is no route.

        A solver that cannot find a route which may exist raises `UnmetError` with the reason.
        """

    def solve_traced(self, maze: Maze, rng: Rng, trace: Trace) -> Sequence[int] | None:
        """Override this to show the search in an animation. It must find the same route."""
        return self.solve(maze, rng)


class Stage(FileMaker):
    """A step of a pipeline: it takes a maze and returns one."""

    category = "stage"
    shapes: ClassVar[Any] = Claim(True)
    """Whether it can change the maze. If so, it is listed in the provenance."""

    def check(self, plan: Plan) -> None:
        """Before anything runs: raise `InputError` if the stage cannot stand here, and update `plan`."""
        plan.require_maze()

    @abstractmethod
    def run(self, maze: Maze, context: Context) -> Maze:
        """Return the maze or a changed copy, or raise `Rejected` to have it replaced.

        A first stage, whose `check` calls `plan.begin_maze()`, is given the configured grid with every wall standing.
        """


class Loader(Plugin):
    """A reader of one format of maze files."""

    category = "loader"
    reserved_keys = Plugin.reserved_keys | {"unit", "start", "goal", "goals"}
    suffixes: ClassVar[tuple[str, ...]] = ()
    """The file endings that suggest this format, such as (".maz",)."""

    @classmethod
    def recognizes(cls, data: bytes) -> bool:
        """Whether a file's content looks like this format, whatever its name."""
        return False

    @abstractmethod
    def load(self, data: bytes, context: Context) -> Maze:
        """The maze in a file. Raise `InputError`, with the line and column, for a file that holds none."""


class Renderer(FileMaker):
    """A writer of one format, for one maze."""

    category = "renderer"
    suffixes: ClassVar[tuple[str, ...]] = ()
    """The file endings that choose this format, such as (".svg",)."""

    def check(self, plan: Plan) -> None:
        """Before anything runs: raise `InputError` for a grid, or an unsolved maze, that it cannot show."""

    @abstractmethod
    def render(self, maze: Maze, context: Context) -> bytes | str:
        """The file's content. Only the engine touches the disk."""

    def companions(self) -> Mapping[str, bytes]:
        """Files that every output refers to, such as a tileset, by name. They are written beside it."""
        return {}


class Output(ABC):
    """Where a collector's files go. Each appears whole, and only once the collector has finished."""

    @abstractmethod
    def open(self, path: str) -> AbstractContextManager[BinaryIO]:
        """A new file, at a path inside the output folder, to stream bytes into."""

    def write(self, path: str, content: bytes | str) -> None:
        """A new file with this content."""
        with self.open(path) as file:
            file.write(content.encode() if isinstance(content, str) else content)

    def _claim(self, pattern: str) -> None:  # noqa: B027
        """Files that fit this glob and that the run does not write are left from an earlier one, and are removed."""

    @abstractmethod
    def note(self, text: str) -> None:
        """Add a line to the run's summary."""


class Collector(FileMaker):
    """A writer of one output from all the mazes of a run."""

    category = "collector"
    main_option = "path"
    reserved_keys = Plugin.reserved_keys - {"path"}

    _reads_once: ClassVar[bool] = False
    """Whether `collect` keeps one file open while it reads its records once, to the end."""

    path: str = Field(description="The file to write, inside the output folder.")

    def check(self, plan: Plan) -> None:
        """Before anything runs, for each set's finished maze: raise `InputError` if it cannot be collected."""

    def check_counts(self, counts: Mapping[str, int]) -> None:
        """Before anything runs: raise an error if these numbers of mazes, by set, cannot be collected."""

    def record(self, maze: Maze, context: Context) -> Any:
        """What to keep of one maze. This runs in the workers, so do the heavy work here; it must pickle."""
        return maze

    @abstractmethod
    def collect(self, records: Iterable[Any], output: Output) -> None:
        """Write the files. `records` streams from disk in the run's order, and can be read more than once."""


KINDS: tuple[type[Plugin], ...] = (GridKind, Generator, Solver, Stage, Loader, Renderer, Collector)
