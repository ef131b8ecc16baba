from typing import Literal, NamedTuple

from pydantic import Field

from mazepipe import Context, Designer, Grid, Maze, Passages, PlacementOption, Plan, Rng, Trace, UnmetError
from mazepipe.kernels import designing, searching
from mazepipe.limits import CELLS
from mazepipe.model.weave import with_true_crossings

TOLERANCE = 0.1
CELLS_IN_ALL_DRAFTS, LEAST_DRAFTS, MOST_DRAFTS = 100_000, 3, 40


class Level(NamedTuple):
    route: float
    """The share of the cells that lie on the route. Those on a border count twice, since thin limbs need more."""
    cells_to_a_wrong_turn: int
    least_winding: float
    """However small the grid, the route should be this many times as long as the straight way."""
    least_wrong_turns: int


LEVELS = {
    "easy": Level(0.22, 128, 1.2, 2),
    "medium": Level(0.25, 56, 1.4, 3),
    "hard": Level(0.28, 31, 1.5, 4),
    "expert": Level(0.31, 20, 1.6, 5),
}


class Measures(NamedTuple):
    route_cells: int
    wrong_turns: int


class Draft(NamedTuple):
    """A maze that was tried. The better of two sorts first."""

    miss_of_options: float
    miss: float
    seed: int
    measures: Measures


class Designed(Designer):
    """A maze as a person would draw it: the route first, and then false paths that look promising."""

    name = "designed"
    level: Literal["easy", "medium", "hard", "expert"] = Field(
        "medium", description="Sets the length of the route and the number of wrong turns, to suit the grid."
    )
    route: float | None = Field(None, gt=0, le=1, description="The share of the cells that lie on the route.")
    wrong_turns: int | None = Field(
        None, ge=0, le=CELLS.most, description="How many false paths go 8 or more cells deep."
    )
    placement: PlacementOption = Field("corners", description="Where the start and the goal lie.")  # type: ignore[assignment]

    def check(self, plan: Plan) -> None:
        self.placement.check(plan)

    def design(self, grid: Grid, context: Context) -> Maze:
        room = self.placement.apply(Maze(grid=grid, open_sides=grid.table.all_open()), context.rng)
        aim, drafts = self._aim(room), []
        for _ in range(min(max(CELLS_IN_ALL_DRAFTS // len(grid.cells), LEAST_DRAFTS), MOST_DRAFTS)):
            seed = context.rng.randrange(2**32)
            maze = _carved(room, aim, seed, Trace(on_progress=context.trace.progress))
            drafts.append(self._judged(seed, _measured(maze), aim))
            if drafts[-1].miss <= TOLERANCE:
                break
        best = min(drafts)
        if best.miss_of_options > TOLERANCE:
            raise self._unmet(grid, best.measures)
        if best.miss > TOLERANCE and self.route is None and self.wrong_turns is None:
            context.note(f"the {grid} grid has no room for the level {self.level}, so this is as near as it comes")
        is_at_hand = best.seed == seed and not context.trace.recording
        return maze if is_at_hand else _carved(room, aim, best.seed, context.trace)

    def _aim(self, room: Maze) -> Measures:
        level, grid, cells = LEVELS[self.level], room.grid, len(room.grid.cells)
        on_border = sum(1 for cell in grid.cells if grid.table.outer(cell))
        route_cells = min(max(level.route * (cells + on_border), level.least_winding * len(_route(room))), cells)
        wrong_turns = max(cells // level.cells_to_a_wrong_turn, level.least_wrong_turns)
        return Measures(
            round(route_cells if self.route is None else self.route * cells),
            wrong_turns if self.wrong_turns is None else self.wrong_turns,
        )

    def _judged(self, seed: int, measures: Measures, aim: Measures) -> Draft:
        route, wrong_turns = (abs(got - wanted) / max(wanted, 1) for got, wanted in zip(measures, aim, strict=True))
        of_options = max(0 if self.route is None else route, 0 if self.wrong_turns is None else wrong_turns)
        return Draft(max(of_options, TOLERANCE), max(route, wrong_turns), seed, measures)

    def _unmet(self, grid: Grid, nearest: Measures) -> UnmetError:
        found = {"route": f"{nearest.route_cells / len(grid.cells):.2g}", "wrong_turns": str(nearest.wrong_turns)}
        given = {key: value for key in found if (value := getattr(self, key)) is not None}
        asked = " with ".join(f"{key}: {value}" for key, value in given.items())
        allowed = " with ".join(f"{key}: {found[key]}" for key in given)
        return UnmetError(
            f"no design on the {grid} grid came within 10% of {asked}",
            suggestion=f"the nearest that it allows is {allowed}",
            fix={key: found[key] for key in given},
        )


def _carved(room: Maze, aim: Measures, seed: int, trace: Trace) -> Maze:
    assert room.start is not None
    passages = Passages(room.grid, trace)
    designing.designed(passages.carver, Rng(seed), room.start, room.goals[0], *aim)
    return room.replace(open_sides=bytes(passages.open_sides)).with_openings(room.openings)


def _route(maze: Maze) -> list[int]:
    assert maze.start is not None
    search = searching.Search(maze.grid.table, maze.open_sides, maze.start, maze.goals, Trace())
    return searching.breadth_first(search) or []


def _measured(maze: Maze) -> Measures:
    """What the maze will measure when it is solved."""
    if maze.grid.is_woven:
        maze = with_true_crossings(maze, Trace())
    route = _route(maze)
    return Measures(len(route), maze.replace(solution=route).stats.wrong_turns or 0)
