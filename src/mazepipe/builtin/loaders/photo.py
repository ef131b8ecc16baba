from mazepipe import Context, GuidedLoader, LoadRequest, Maze
from mazepipe.formats.detection import is_heic
from mazepipe.formats.photo.options import PhotoOptions


class PhotoLoader(PhotoOptions, GuidedLoader):
    """A photo, scan or drawing of a maze of any shape, in any picture, SVG or PDF. Its ends are given in pixels.

    It needs the extra `photos`. With a `unit`, a slanted square maze becomes a true one.
    """

    name = "photo"
    suffixes = (".heic", ".heif")

    @classmethod
    def recognizes(cls, data: bytes) -> bool:
        return is_heic(data)

    def load_as(self, data: bytes, request: LoadRequest, context: Context) -> Maze:
        from mazepipe.formats.image.pages import open_page
        from mazepipe.formats.picture_loading import load_photo

        return load_photo(open_page(data, self.page), self, request, context)
