from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any, BinaryIO

from pydantic import Field, InstanceOf

from mazepipe.errors import InputError, InvalidMazeError
from mazepipe.extension.context import STANDARD_OUTPUT, Context, Plan
from mazepipe.extension.delegating import DelegatingStage
from mazepipe.extension.kinds import Renderer
from mazepipe.extension.plugin import is_built_in
from mazepipe.extension.registry import Registry
from mazepipe.model.maze import Maze


class Render(DelegatingStage):
    """Write the maze to a file, in the format that its suffix or `format` names."""

    name = "render"
    shapes = False
    main_option = "path"
    delegate_key = "format"
    delegate_kind = Renderer

    delegate: InstanceOf[Renderer] = Field(exclude=True)
    path: str = Field(
        STANDARD_OUTPUT,
        description="Inside the output folder; may hold {set}, {index} and {seed}. `-` is the terminal.",
    )

    @classmethod
    def infer_delegate(cls, options: Mapping[str, Any], registry: Registry, folder: Path) -> type[Renderer]:
        path = str(options.get("path", STANDARD_OUTPUT))
        if path == STANDARD_OUTPUT:
            return registry.find(Renderer, "ascii")
        renderers = registry.all(Renderer).values()
        fitting = [renderer for renderer in renderers if path.lower().endswith(renderer.suffixes)]
        # Installing a plugin must not change what a config means, so a built-in format keeps its suffix.
        fitting = list(filter(is_built_in, fitting)) or fitting
        if len(fitting) == 1:
            return fitting[0]
        formats = ", ".join(f"{each.name} ({' '.join(each.suffixes)})" for each in fitting or renderers)
        raise InputError(f"the suffix of {path!r} names {'several formats' if fitting else 'no format'}: {formats}")

    def check(self, plan: Plan) -> None:
        plan.require_maze()
        self.delegate.check(plan)
        plan.paths.append(self.path)

    def run(self, maze: Maze, context: Context) -> Maze:
        to_file = self.path != STANDARD_OUTPUT
        content = self.delegate.render(maze, replace(context, colors=False) if to_file else context)
        if not isinstance(content, bytes | str):
            raise InvalidMazeError(f"render() returned {type(content).__name__}, not bytes or str")
        context.write(self.path, content)
        if to_file:
            for name, companion in self.delegate.companions().items():
                context.write(str(PurePosixPath(self.path).with_name(name)), companion)
        return maze

    def compare(self, stored: BinaryIO, fresh: BinaryIO) -> str | None:
        return self.delegate.compare(stored, fresh)
