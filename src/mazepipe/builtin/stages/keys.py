from heapq import heappop, heappush

from pydantic import Field

from mazepipe import Context, InputError, Maze, Plan, Rejected, Stage
from mazepipe.builtin.layers.keys_and_doors import Door, Key
from mazepipe.model.rules import KEY_NAMES, Move
from mazepipe.model.stairs import flights


class Keys(Stage):
    """Lock doors on the way to the goal, and hide the key of each before it.

    The maze stays solvable, needs every key, and cannot trap its player. Where loops give several ways to the goal,
    a key has a door on each.
    """

    name = "keys"
    main_option = "count"
    count: int = Field(3, ge=1, le=len(KEY_NAMES), description="How many keys there are.")

    def check(self, plan: Plan) -> None:
        plan.require_ends()
        if "one_way" in plan.layers:
            raise InputError("a key could lie behind a one-way passage", suggestion="put `keys` before `one_way`")
        plan.add_layers(Key, Door)

    def run(self, maze: Maze, context: Context) -> Maze:
        assert maze.start is not None
        steps, steps_left = maze.distances(maze.start), maze.distances(*maze.goals)
        if (length := steps_left[maze.start]) <= self.count:
            raise Rejected(f"the route was too short for {self.count} doors", max(length, 0), self.count + 1 - length)
        names, cuts = KEY_NAMES[: self.count], _cuts(maze, steps, length)
        doors: dict[Move, str] = {}
        stairs = set(flights(maze))  # a door is hard to see on them
        for number, name in enumerate(names):
            # Each door has its own stretch of the route, and stands where the fewest ways cross it.
            stretch = range(*(1 + (length - 1) * each // self.count for each in (number, number + 1)))
            middle = context.rng.choice(stretch[len(stretch) // 2 :])
            at = min(stretch, key=lambda at: (not stairs.isdisjoint(cuts[at]), len(cuts[at]), abs(at - middle)))
            doors |= dict.fromkeys(cuts[at], name)
        on_route = [cell for cell in maze.grid.cells if steps[cell] + steps_left[cell] == length]
        keys = _hiding_places(maze, maze.start, doors, maze.distances(*on_route))
        return maze.with_layers(Key(cells=keys), Door(passages=doors))


def _cuts(maze: Maze, steps: list[int], length: int) -> list[list[Move]]:
    """For each distance from the start, the passages one step onward after which a goal is reached with no way back.

    Every route takes one of them, so a door on each stops them all.
    """
    cuts: list[list[Move]] = [[] for _ in range(length)]
    waiting = sorted((-steps[goal], goal) for goal in maze.goals)
    reached = set(maze.goals)
    while waiting:  # from the goals, keeping as far from the start as possible
        minus_nearest, cell = heappop(waiting)
        for other in maze.exits(cell):
            if -minus_nearest == steps[cell] == steps[other] + 1 <= length:
                cuts[steps[other]].append((min(cell, other), max(cell, other)))
            if other not in reached:
                reached.add(other)
                heappush(waiting, (max(minus_nearest, -steps[other]), other))
    return cuts


def _hiding_places(maze: Maze, start: int, doors: dict[Move, str], off_route: list[int]) -> dict[int, str]:
    """Each key lies far from the route, in the part that the key before it opened if that has a side passage."""
    keys: dict[int, str] = {}
    opened_by, fresh = {start: 0}, [start]
    for number, name in enumerate(dict.fromkeys(doors.values())):
        behind_doors = []
        for cell in fresh:
            opened_by[cell] = number
            for other in maze.exits(cell):
                if other in opened_by:
                    continue
                if (min(cell, other), max(cell, other)) in doors:
                    behind_doors.append(other)
                else:
                    opened_by[other] = number
                    fresh.append(other)
        fresh = list(dict.fromkeys(behind_doors))
        opened = [cell for cell in opened_by if cell not in keys and cell != start and cell not in maze.goals]
        if not opened:
            raise Rejected("there was no free cell for a key before its door")
        keys[max(opened, key=lambda cell: (off_route[cell] > 0, opened_by[cell], off_route[cell]))] = name
    return keys
