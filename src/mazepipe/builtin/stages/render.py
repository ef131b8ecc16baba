from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any, BinaryIO

from pydantic import Field, InstanceOf

from mazepipe import (
    STANDARD_OUTPUT,
    Context,
    DelegatingStage,
    FileStage,
    InvalidMazeError,
    Maze,
    Plan,
    Registry,
    Renderer,
)


class Render(DelegatingStage, FileStage):
    """Write the maze to a file, in the format that its suffix or `format` names."""

    name = "render"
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
        return registry.find(Renderer, "ascii") if path == STANDARD_OUTPUT else registry.for_suffix(Renderer, path)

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
        context.note_lost_layers(maze, self.delegate)
        if to_file:
            for name, companion in self.delegate.companions().items():
                context.write(str(PurePosixPath(self.path).with_name(name)), companion)
        return maze

    def compare(self, stored: BinaryIO, fresh: BinaryIO) -> str | None:
        return self.delegate.compare(stored, fresh)
