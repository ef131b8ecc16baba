"""The ends of a loaded maze: those that were given, else those that are marked, else the gaps in its border."""

from collections.abc import Iterator
from itertools import groupby

from mazepipe.errors import InputError
from mazepipe.extension.context import Context
from mazepipe.extension.ends import GivenEnds
from mazepipe.model.grid import EAST, NORTH, SOUTH, WEST, Grid
from mazepipe.model.maze import Maze
from mazepipe.text import counted

Gap = list[tuple[int, int]]
"""The (cell, side) that make one way through the border, in reading order."""

GIVEN, MARKED, GAP = "as given", "as marked", "at a gap in the border"


def with_ends(
    maze: Maze, given: GivenEnds, marked_start: int | None, marked_goals: tuple[int, ...], context: Context
) -> Maze:
    """The maze with both ends, each from the first place that has it, or with neither. The summary says which."""
    given_start, given_goals = given.given_ends(maze.grid)
    start, start_source = (marked_start, MARKED) if given_start is None else (given_start, GIVEN)
    goals, goal_source = (given_goals, GIVEN) if given_goals else (marked_goals, MARKED)
    gaps = find_gaps(maze) if start is None or not goals else []
    way_in, way_out = _ways(gaps, start, goals)
    if start is None and way_in:
        start, start_source = way_in[0][0], GAP
    if not goals and way_out:
        goals, goal_source = tuple(dict.fromkeys(cell for cell, _ in way_out)), GAP

    if start is None or not goals:
        lacking = "start or goal" if start is None and not goals else "start" if start is None else "goal"
        cause = f"no {lacking} is marked, and the border has {counted(len(gaps), 'gap') if gaps else 'no gap'}"
        if given_start is not None or given_goals:
            raise InputError(cause, suggestion=f"give the {lacking} too", fix={lacking: None})
        context.note(cause)
        return maze
    goal = f"goal {_place(maze.grid, goals[0])}" if len(goals) == 1 else counted(len(goals), "goal")
    context.note(f"start {_place(maze.grid, start)} {start_source}; {goal} {goal_source}")
    if (start, goals) == (maze.start, maze.goals):
        return maze
    if maze.grid.capabilities.tile_map and (ways := [*way_in[:1], *way_out]):
        return maze.with_openings(ways, start=start, goals=goals, solution=None)
    return maze.replace(start=start, goals=goals, solution=None)


def _place(grid: Grid, cell: int) -> str:
    return f"{cell % grid.width},{cell // grid.width}" if grid.capabilities.rows_and_columns else f"cell {cell}"


def _ways(gaps: list[Gap], start: int | None, goals: tuple[int, ...]) -> tuple[Gap, Gap]:
    """The gaps that serve as the way in and the way out. An end that is known uses up the gap that it stands in."""
    known = {*goals} if start is None else {start}
    free = [gap for gap in gaps if not any(cell in known for cell, _ in gap)]
    if known and len(free) == 1:
        return (free[0], []) if start is None else ([], free[0])
    if len(gaps) == 2:
        return gaps[0] if start is None else [], [] if goals else gaps[1]
    return [], []


def find_gaps(maze: Maze) -> list[Gap]:
    """The gaps in the border, in reading order. A wide one counts once."""
    grid = maze.grid
    if grid.capabilities.tile_map:
        return sorted(_tile_gaps(grid))
    if not grid.capabilities.square_walls:
        return [[opening] for opening in maze.openings]

    def reading_order(opening: tuple[int, int]) -> tuple[int, int]:
        (y, x), side = divmod(opening[0], grid.width), opening[1]
        return 2 * y + (side == SOUTH) - (side == NORTH), 2 * x + (side == EAST) - (side == WEST)

    gap_of: dict[tuple[int, int], Gap] = {}
    gaps: list[Gap] = []
    for cell, side in sorted(maze.openings, key=reading_order):
        before = cell - grid.width if side in (EAST, WEST) else cell - 1 if cell % grid.width else -1
        # Two openings side by side, and no others, are a way in and a way out.
        if (gap := gap_of.get((before, side))) is None or len(maze.openings) == 2:
            gaps.append(gap := [])
        gap.append((cell, side))
        gap_of[cell, side] = gap
    return gaps


def _tile_gaps(grid: Grid) -> Iterator[Gap]:
    width, size = grid.width, grid.size
    sides = {
        NORTH: range(width),
        EAST: range(width - 1, size, width),
        SOUTH: range(size - 1, size - width - 1, -1),
        WEST: range(size - width, -1, -width),
    }
    rim = [(cell, side) for side, cells in sides.items() for cell in cells]
    wall = next((index for index, (cell, _) in enumerate(rim) if cell not in grid), None)
    if wall is not None:
        for is_floor, run in groupby(rim[wall:] + rim[:wall], lambda place: place[0] in grid):
            if is_floor:
                yield sorted(dict(run).items())
