from typing import BinaryIO

from pydantic import Field

from mazepipe import Context, Maze, PictureRenderer
from mazepipe.drawing.units import Paper


class Pdf(PictureRenderer):
    """One maze on one sheet, ready to print. For many, see the `book` collector."""

    name = "pdf"
    suffixes = (".pdf",)
    paper: Paper | None = Field(
        "a4",  # type: ignore[assignment]
        description="Center the maze on a sheet (a4, letter, 6x9in), and fill it. With null, the sheet fits the maze.",
    )

    def render(self, maze: Maze, context: Context) -> bytes:
        from mazepipe.drawing.backends.pdf import PdfWriter

        writer = PdfWriter()
        writer.add_scene(self.scene(maze))
        return writer.finish()

    def compare(self, stored: BinaryIO, fresh: BinaryIO) -> str | None:
        from mazepipe.drawing.backends.pdf_comparison import compare_pdfs

        return compare_pdfs(stored, fresh)
