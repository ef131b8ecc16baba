from typing import Literal

from pydantic import Field

from mazepipe.builtin.solvers.kernel import KernelSolver
from mazepipe.errors import UnmetError
from mazepipe.kernels import searching
from mazepipe.kernels.rng import Rng


class WallFollower(KernelSolver):
    """Keeps one hand on the wall. In a maze with loops it can miss an inner goal."""

    name = "wall_follower"
    hand: Literal["left", "right"] = Field("left", description="The hand that stays on the wall.")

    def run_kernel(self, search: searching.Search, rng: Rng) -> list[int] | None:
        if route := searching.wall_follower(search, 1 if self.hand == "left" else -1):
            return route
        if not search.has_route():
            return None
        raise UnmetError(
            "the wall follower came back to where it began: the wall under its hand does not touch the goal, "
            "because a loop runs between them, perhaps through a tunnel. A route exists; bfs or tremaux will find it"
        )
