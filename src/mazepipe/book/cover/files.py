"""A cover's files: the PDF for the printer, the front for shop listings, and a proof with the lines drawn in."""

from collections.abc import Iterator

from mazepipe.book.cover.back import back, spine
from mazepipe.book.cover.canvas import Canvas
from mazepipe.book.cover.fronts import front
from mazepipe.book.cover.wrap import Wrap
from mazepipe.book.edition import Edition
from mazepipe.book.options import Cover
from mazepipe.book.ornaments import outlined
from mazepipe.book.pixels import cropped, png_of
from mazepipe.book.press import MILLIMETERS, printable
from mazepipe.drawing.backends.pdf import PdfWriter
from mazepipe.drawing.look import WHITE
from mazepipe.drawing.scene import Scene, Shape, Stroke
from mazepipe.extension.outputs import Output

LISTING_PIXELS = 2560
"""The front's longer side."""
PROOF_DPI = 110
TRIM, FOLD, SAFE, BARCODE = "#ff00c8", "#00c8ff", "#00e060", "#ff3000"


class DrawnCover:
    def __init__(self, edition: Edition, cover: Cover) -> None:
        canvas = Canvas(edition, cover)
        self.wrap = wrap = canvas.wrap
        on_spine = [text for text in spine(canvas) if text.text]
        shapes = [
            *printable(edition.sheet, front(canvas), wrap.safe(wrap.front), "on the cover"),
            *printable(edition.sheet, back(canvas), wrap.safe(wrap.back), "on the cover"),
            *on_spine,
        ]
        self.whole = whole = Scene(wrap.sheet.width, wrap.sheet.height, WHITE, shapes, MILLIMETERS)
        size = f"{whole.width / 72:.3f}x{whole.height / 72:.3f}in, with a spine of {wrap.spine.width / 72:.3f}in"
        self.size = size + ("" if on_spine else " that is too thin for text")

    def front(self) -> Scene:
        return cropped(self.whole, self.wrap.front)

    def proof(self) -> Scene:
        return self.whole._replace(shapes=[*self.whole.shapes, *_guides(self.wrap)])


def write_cover(edition: Edition, cover: Cover, stem: str, output: Output) -> None:
    drawn = DrawnCover(edition, cover)
    wrap, typeface = drawn.wrap, edition.typeface
    (pdf := PdfWriter(typeface)).add_scene(drawn.whole, trim=wrap.back.joined(wrap.front))
    output.write(f"{stem}.pdf", pdf.finish())
    listing_dpi = LISTING_PIXELS * 72 / max(wrap.front.width, wrap.front.height)
    output.write(f"{stem}-front.png", png_of(drawn.front(), typeface, listing_dpi))
    output.write(f"{stem}-proof.png", png_of(drawn.proof(), typeface, PROOF_DPI))
    output.note(f"{stem}.pdf: {drawn.size}")


def _guides(wrap: Wrap) -> Iterator[Shape]:
    yield outlined("trim", wrap.back.joined(wrap.front).grown(0.75), TRIM, 1.5)
    yield Stroke("folds", [[(x, 0), (x, wrap.sheet.bottom)] for x in (wrap.spine.left, wrap.spine.right)], FOLD, 1)
    yield from (outlined("safe", wrap.safe(side), SAFE, 1) for side in (wrap.back, wrap.front))
    corners = wrap.barcode.outline
    yield Stroke("barcode", [[*corners, corners[0], corners[2]], corners[1::2]], BARCODE, 1.5)
