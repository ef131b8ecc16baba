"""Solving the maze in a file, with advice for someone whose file does not say enough."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from mazepipe.engine.api import Given, Outputs, read, run_to_files, solve
from mazepipe.engine.photos import read_photo, save_picture
from mazepipe.engine.report import Report
from mazepipe.errors import InputError, UnmetError
from mazepipe.extension.registry import Registry
from mazepipe.extension.themes import Theme
from mazepipe.formats.photo.options import PhotoOptions
from mazepipe.formats.photo.photo import PhotoRoute
from mazepipe.model.grid import Grid


@dataclass
class FileToSolve:
    path: Path
    options: Mapping[str, Any]
    """Those of the `load` stage."""
    registry: Registry

    def read(self) -> Given:
        """The maze, which has both its ends."""
        with self._advice_on_walls(InputError):
            loaded = read(self.path, self.options, self.registry)
            if loaded.maze.start is None:
                ends = _example_ends(loaded.maze.grid)
                advice = f"set them, such as start to {ends['start']} and goal to {ends['goal']}"
                raise InputError(
                    f"{'; '.join(loaded.notes)}. Give the ends", file=self.path, suggestion=advice, fix=ends
                )
        return loaded

    def solve(self, loaded: Given, algorithm: str, outputs: Outputs) -> Report:
        with self._advice_on_walls(UnmetError):
            try:
                config = {"pipeline": [loaded, {"solve": algorithm}]}
                report = run_to_files(config, outputs, 0, self.registry, inputs=[self.path])
            except UnmetError as error:
                raise error.changed(file=str(self.path)) from None
        report.seed = None
        return report

    def draw_answer(self, loaded: Given, paths: Sequence[str], theme: str | None) -> Report:
        """Write the route through a photo on copies of it."""
        if paths and (route := photo_route(loaded)):
            look = self.registry.find(Theme, theme or "plain")()
            save_picture(route.draw(look.solution_color), paths, self.path)
        return Report(None, files=list(paths), notes=dict.fromkeys(loaded.notes))

    def show_walls(self, path: str) -> Report:
        options = {name: value for name, value in self.options.items() if name in PhotoOptions.model_fields}
        save_picture(read_photo(self.path, **options).draw_walls(), [path], self.path)
        return Report(None, files=[path])

    @contextmanager
    def _advice_on_walls(self, kind: type[InputError | UnmetError]) -> Iterator[None]:
        try:
            yield
        except kind as error:
            if "wall" not in self.options and self._suits_wall_0():
                *others, last = error.problems
                advice = "set wall to 0"
                message = f"{last.message}. It may be that 0 is a wall in this matrix"
                error.holding([*others, replace(last, message=message, suggestion=advice, fix={"wall": "0"})])
            raise

    def _suits_wall_0(self) -> bool:
        """Whether the file is a matrix that, with 0 for a wall, has a route or a top row that is mostly wall."""
        try:
            maze = read(self.path, {**self.options, "wall": 0}, self.registry).maze
            if 2 * sum(cell not in maze.grid for cell in range(maze.grid.width)) <= maze.grid.width:
                solve(maze, registry=self.registry)
        except (InputError, UnmetError):
            return False
        return True


def photo_route(loaded: Given) -> PhotoRoute | None:
    route = loaded.data.get("photo")
    return route if isinstance(route, PhotoRoute) else None


def _example_ends(grid: Grid) -> dict[str, str]:
    ends = [next(cell for cell in cells if cell in grid) for cells in (range(grid.size), reversed(range(grid.size)))]
    start, goal = (
        f"{cell % grid.width},{cell // grid.width}" if grid.capabilities.rows_and_columns else str(cell)
        for cell in ends
    )
    return {"start": start, "goal": goal}
