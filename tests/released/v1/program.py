"""A program written against the first release. It uses every name that its docs describe, and prints what it sees."""

import io
import json
from pathlib import Path

import mazepipe
from mazepipe import testing

seen = {}


class Comb(mazepipe.Generator):
    name = "comb"
    perfect = True
    straightness: float = 0.5

    def supports(self, grid):
        return grid.is_plain_square

    def carve(self, grid, rng):
        return self.carve_traced(grid, rng, mazepipe.Trace())

    def carve_traced(self, grid, rng, trace):
        passages = mazepipe.Passages(grid, trace)
        for cell in grid.cells:
            trace.mark(cell)
            if earlier := [other for other in grid.neighbors(cell) if other < cell]:
                passages.open(cell, max(earlier) if rng.random() < self.straightness else rng.choice(earlier))
            trace.unmark(cell)
            trace.progress(cell, grid.size)
        return passages


class Strip(mazepipe.GridKind):
    name = "strip"
    length: int = 4

    @classmethod
    def options_for_size(cls, width, height):
        return {"length": min(width, height)}

    def cell_count(self):
        return self.length

    def neighbors(self, cell):
        return [None, self.cell_at(cell + 1, 0), None, self.cell_at(cell - 1, 0)]

    def corners(self, cell):
        return [(cell, 0), (cell + 1, 0), (cell + 1, 1), (cell, 1)]

    def side_names(self, cell):
        return ["top", "ahead", "bottom", "behind"]

    def center(self, cell):
        return cell + 0.5, 0.5

    def cell_at(self, x, y):
        return x if 0 <= x < self.length and y == 0 else None

    def arc_center(self):
        return None


class Flood(mazepipe.Solver):
    name = "flood"

    @property
    def shortest(self):
        return True

    def solve(self, maze, rng):
        steps, route = maze.distances(*maze.goals), [maze.start]
        while steps[route[-1]] > 0:
            route.append(min(maze.exits(route[-1]), key=steps.__getitem__))
        return route if steps[maze.start] >= 0 else None

    def solve_traced(self, maze, rng, trace):
        trace.fill(maze.start)
        return self.solve(maze, rng)


class Line(mazepipe.Stage):
    name = "line"

    def check(self, plan):
        plan.begin_maze()
        plan.has_ends = True

    def run(self, maze, context):
        return mazepipe.Maze.from_passages(maze.grid, [(0, 1), (1, 2)], start=0, goals=(2,))


class Knock(mazepipe.Stage):
    name = "knock"

    def check(self, plan):
        plan.change_walls()

    def run(self, maze, context):
        cell = context.rng.choice(maze.grid.cells)
        return maze.rewired(opened=[(cell, other) for other in maze.grid.neighbors(cell)], closed=())


class Diary(mazepipe.Stage):
    name = "diary"
    main_option = "heading"
    shapes = False
    heading: mazepipe.InputPath

    def check(self, plan):
        plan.require_maze()
        plan.require_ends()
        plan.require_solution()
        plan.needs_trace = True
        plan.paths.append("{set}-{index}.log")
        assert (plan.has_maze, plan.has_ends, plan.has_solution) == (True, True, True)
        assert plan.registry.find(mazepipe.GridKind, plan.grid.kind)

    def run(self, maze, context):
        if context.attempt == 1:
            raise mazepipe.Rejected("it came first", value=1, miss=1)
        facts = context.seed, context.set_name, context.index, context.attempt, context.colors
        context.write("{set}-{index}.log", f"{self.heading.read_text()} {facts}\n")
        context.note(f"wrote a diary of {len(list(context.trace))} steps")
        context.data["diary"] = context.rng.randint(1, 1000)
        return maze

    def compare(self, stored, fresh):
        return None if stored.read() == fresh.read() else "it differs"


class Dots(mazepipe.Loader):
    name = "dots"
    suffixes = (".dots",)

    @classmethod
    def recognizes(cls, data):
        return data.startswith(b"....")

    def load(self, data, context):
        text = data.decode("utf-8-sig", "replace").rstrip()
        if set(text) != {"."}:
            raise mazepipe.InputError("line 1, column 1: a dot belongs here")
        grid = context.registry.grid("square", width=len(text), height=1)
        passages = [(cell - 1, cell) for cell in range(1, len(text))]
        return mazepipe.Maze.from_passages(grid, passages, start=0, goals=(len(text) - 1,))


class Lines(mazepipe.Renderer):
    name = "lines"
    suffixes = (".lines",)
    solution: bool = False

    def check(self, plan):
        if self.solution:
            plan.require_solution()

    def render(self, maze, context):
        return json.dumps([mazepipe.wall_lines(maze), mazepipe.route_lines(maze) * self.solution])

    def companions(self):
        return {"about-lines.txt": b"walls, and then the route"}

    def compare(self, stored, fresh):
        return None if json.load(stored) == json.load(fresh) else "its lines differ"


class Tally(mazepipe.Collector):
    name = "tally"
    path: str = "tally.txt"

    def check(self, plan):
        plan.require_maze()

    def check_counts(self, counts):
        assert all(counts.values())

    def record(self, maze, context):
        return maze.stats.dead_ends, context.data.get("diary")

    def collect(self, records, output: mazepipe.Output):
        output.write(self.path, str(list(records)))
        with output.open("count.txt") as file:
            file.write(b"%d" % len(list(records)))
        output.note("counted")


Path("hooks.py").write_text(
    """
import mazepipe

@mazepipe.hookimpl
def mazepipe_register(registry):
    registry.add()

@mazepipe.hookimpl(wrapper=True)
def mazepipe_run_stage(stage, maze, context):
    context.note(f"ran {stage.name}")
    return (yield)
"""
)
registry = mazepipe.load_plugins(["hooks.py"], installed=False)
registry.add(Comb, Strip, Flood, Line, Knock, Diary, Dots, Lines, Tally)
assert isinstance(registry, mazepipe.Registry)
seen["registry"] = [registry.all(mazepipe.Solver)["flood"].name, registry.broken]

maze = mazepipe.make((4, 3), grid="square", algorithm="comb", seed=7, registry=registry)
grid = maze.grid
seen["grid"] = [list(grid.cells), list(grid.blocked), grid.size, grid.kind, grid.width, grid.height, 3 in grid]
seen["kinds of grid"] = [grid.is_plain_square, grid.is_masked, grid.is_woven, grid.is_connected]
seen["places"] = [grid.locate((1, 2)), grid.center(5), grid.side_ends(5, 1), list(grid.border), grid.bounds]
holed = registry.grid("square", blocked=bytes([0, 1, 0, 0]), width=2, height=2)
seen["other grids"] = [list(holed.cells), list(holed.blocked), mazepipe.Grid(Strip(length=3)).neighbors(1)]
seen["maze"] = [maze.start, maze.goals, maze.solution, maze.openings, list(maze.open_sides), list(maze.passages())]
seen["first passage"] = next(maze.passages())
origin = maze.provenance
seen["provenance"] = [origin.seed, origin.set, origin.index, origin.stages]
assert isinstance(maze.stats, mazepipe.Stats)
statistics = "solvable solution_steps solution_turns decisions dead_ends junctions loops difficulty difficulty_version"
seen["stats"] = [getattr(maze.stats, name) for name in statistics.split()]
moved = maze.with_openings([(1, 0)], start=1, solution=None).replace(goals=(8,))
seen["solved"] = [
    mazepipe.solve(moved, "flood", registry=registry).solution,
    mazepipe.solve(maze, start=(0, 1), goal=3).solution,
    mazepipe.solve(maze, algorithm="astar", goals=[3, (0, 2)]).solution,
]

trace = mazepipe.Trace(recording=True)
passages = mazepipe.Passages(grid, trace=trace)
passages.open_many([0, 1, 1, 2])
passages.close(0, 1)
trace.open(2, 3)
trace.close(2, 3)
seen["passages"] = [passages.is_open(0, 1), passages.is_open(2, 1), list(trace)]
rng, items = mazepipe.Rng(5), list(range(5))
rng.shuffle(items)
seen["rng"] = [items, rng.random(), rng.randrange(100), rng.randint(3, 9), rng.choice("maze")]
seen["by hand"] = [mazepipe.Context(registry).set_name, mazepipe.Plan(grid, registry).has_maze]

mazepipe.save(maze, "maze.json", registry=registry)
assert mazepipe.load("maze.json", registry=registry) == maze
Path("line.dots").write_text(".....\n")
seen["loaded"] = mazepipe.load("line.dots", start=1, registry=registry).start
seen["lines"] = mazepipe.render(maze, "lines", solution=True, registry=registry).decode()
assert Lines().compare(io.BytesIO(b"[]"), io.BytesIO(b"[1]"))

Path("heading.txt").write_text("Dear diary")
entrances = registry.find(mazepipe.Stage, "entrances")(placement="longest")
require = registry.find(mazepipe.Stage, "require")(solution_steps={"min": 2})
stages = [{"generate": Comb(straightness=0.2)}, Knock(), entrances, "solve", require, {"diary": "heading.txt"}]
config = {
    "count": 2,
    "grid": {"width": 5, "height": 4},
    "sets": [
        {"name": "combed", "pipeline": [*stages, {"render": "{index}.lines"}], "count": 1},
        {"name": "strip", "grid": Strip(length=3), "pipeline": ["line"], "count": 1},
    ],
    "collect": [Tally()],
}
pipeline = mazepipe.Pipeline(config, seed=2, overrides={"sets.combed.grid.width": 6}, registry=registry)
progress = []
report = pipeline.run("out", jobs=1, scheduler=None, progress=lambda *told: progress.append(told))
assert isinstance(report, mazepipe.Report)
seen["report"] = [pipeline.seed, report.seed, report.maze, progress, "wrote a diary" in str(report)]
seen["files"] = {Path(file).name: Path(file).read_text() for file in report.files}
seen["run again"] = [pipeline.check("out").drift, [each.solution for each in pipeline.mazes()]]

seen["errors"] = []
for mistake in (
    lambda: mazepipe.make(0),
    lambda: mazepipe.solve(maze.rewired(closed=list(maze.passages()))),
    lambda: maze.replace(start=99),
    lambda: registry.add(type("Rival", (Comb,), {"name": "prim", "__module__": __name__})),
):
    try:
        mistake()
    except mazepipe.MazepipeError as error:
        kinds = mazepipe.InputError, mazepipe.UnmetError, mazepipe.InvalidMazeError, mazepipe.PluginError
        seen["errors"].append([[isinstance(error, kind) for kind in kinds], error.exit_status])

testing.assert_solves(maze, maze.solution, shortest=True)
seen["test ids"] = [case.id for case in testing.parametrize_mazes(config | {"seed": 1}, registry=registry).args[1]]
testing.check_generator(Comb)
testing.check_solver(Flood)
testing.check_grid(Strip)
testing.check_stage(Knock)
testing.check_loader(Dots, b".....\n")
testing.check_renderer(Lines)
testing.check_collector(Tally)

print(json.dumps(seen))
