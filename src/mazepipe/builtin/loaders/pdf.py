from mazepipe import Context, GuidedLoader, LoadRequest, Maze
from mazepipe.formats.detection import is_pdf
from mazepipe.formats.photo.options import PageOption, WallOption


class PdfLoader(GuidedLoader):
    """A page of a PDF that shows a square maze. One that shows no clean grid is read as a photo."""

    name = "pdf"
    suffixes = (".pdf",)
    wall: WallOption = None
    page: PageOption = 1

    @classmethod
    def recognizes(cls, data: bytes) -> bool:
        return is_pdf(data)

    def load_as(self, data: bytes, request: LoadRequest, context: Context) -> Maze:
        from mazepipe.formats.image.pages import pdf_page
        from mazepipe.formats.picture_loading import load_picture

        return load_picture(pdf_page(data, self.page), self.wall, request, context)
