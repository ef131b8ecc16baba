"""The base class of placements."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Annotated

from mazepipe.errors import InvalidMazeError
from mazepipe.extension.by_name import ByName
from mazepipe.extension.context import Plan
from mazepipe.extension.plugin import Plugin
from mazepipe.kernels.rng import Rng
from mazepipe.model.ends import Ends
from mazepipe.model.maze import Maze


class Placement(Plugin):
    """A way to choose the start and the goal."""

    category = "placement"
    reserved_keys = Plugin.reserved_keys | {"placement", "start", "goal", "goals"}

    def check(self, plan: Plan) -> None:
        """Before anything runs: raise `InputError` for a grid that it cannot place ends on."""

    @abstractmethod
    def place(self, maze: Maze, rng: Rng) -> Ends:
        """The ends for this maze."""

    def complete(self, maze: Maze, start: int | None, goals: Sequence[int], rng: Rng) -> Ends:
        """The ends for a maze whose start, or else whose goals, the user gave. The other end is the usual one."""
        usual = self.place(maze, rng)
        if start is None:
            return Ends(next((cell for cell in (usual.start, *usual.goals) if cell not in goals), usual.start), goals)
        return Ends(start, [cell for cell in usual.goals if cell != start] or [usual.start])

    def apply(self, maze: Maze, rng: Rng) -> Maze:
        """The maze with those ends, and its border open beside them."""
        if not isinstance(ends := self.place(maze, rng), Ends):
            raise InvalidMazeError(f"place() returned {type(ends).__name__}, not mazepipe.Ends")
        return ends.set_on(maze)


PlacementOption = Annotated[Placement, ByName()]
"""An option that takes a placement's name."""
