from typing import Literal

from pydantic import Field

from mazepipe import Context, ContextSolver, Maze, UnmetError
from mazepipe.kernels import searching
from mazepipe.model.search import search_of


class WallFollower(ContextSolver):
    """Keeps one hand on the wall. In a maze with loops it can miss an inner goal."""

    name = "wall_follower"
    hand: Literal["left", "right"] = Field("left", description="The hand that stays on the wall.")

    def find_route(self, maze: Maze, context: Context) -> list[int] | None:
        search = search_of(maze, context.trace)
        if route := searching.wall_follower(search, 1 if self.hand == "left" else -1):
            return route
        if not search.has_route():
            return None
        raise UnmetError(
            "the wall follower came back to where it began: the wall under its hand does not touch the goal, "
            "because a loop runs between them, perhaps through a tunnel. A route exists; bfs or tremaux will find it"
        )
