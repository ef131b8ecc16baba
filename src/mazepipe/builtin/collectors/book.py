from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, BinaryIO

from pydantic import Field, field_validator

from mazepipe.book.options import BookOptions
from mazepipe.errors import UnmetError
from mazepipe.extension.context import Context, Plan
from mazepipe.extension.kinds import Collector, Output
from mazepipe.model.maze import Maze

if TYPE_CHECKING:
    from mazepipe.book.figure import Puzzle


class Book(BookOptions, Collector):
    """A puzzle book, with a chapter for each set and the answers at the back.

    Beside the PDF go an SVG of each page in pages/, an index in JSON, and a contact sheet of the whole book.
    """

    name = "book"
    path: str = Field("book.pdf", description="The PDF to write. The other files take their names from it.")

    @field_validator("path")
    @classmethod
    def _name_a_pdf(cls, path: str) -> str:
        if not path.lower().endswith(".pdf"):
            raise ValueError("should be the name of a file that ends in .pdf")
        return path

    def check(self, plan: Plan) -> None:
        from mazepipe.book.early_checks import check_set

        plan.require_solution()
        check_set(self, plan.grid)

    def check_counts(self, counts: Mapping[str, int]) -> None:
        from mazepipe.book.early_checks import check_sets

        check_sets(self, counts)

    def record(self, maze: Maze, context: Context) -> Puzzle:
        from mazepipe.book.figure import Puzzle

        if maze.solution is None:
            raise UnmetError(
                f"maze {context.index} of the set {context.set_name!r} has no route, so no answer to print"
            )
        return Puzzle.of(self.figure(maze), context.set_name, context.index)

    def collect(self, records: Iterable[Puzzle], output: Output) -> None:
        from mazepipe.book.edition import Edition
        from mazepipe.book.publishing import publish

        publish(Edition(self, records), self.path, output)

    def compare(self, stored: BinaryIO, fresh: BinaryIO) -> str | None:
        from mazepipe.book.publishing import compare_files

        return compare_files(stored, fresh)
