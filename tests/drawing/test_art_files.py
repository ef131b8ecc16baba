"""Users' pictures, read as shapes."""

import io

import numpy as np
import pypdfium2
import pytest
import resvg_py
from PIL import Image

from mazepipe import Box, InputError, Scene, Stroke
from mazepipe.drawing.art.picture import Art, read_art
from mazepipe.drawing.backends.pdf import PdfWriter
from mazepipe.drawing.backends.raster import to_image
from mazepipe.drawing.backends.svg import to_svg

FRAME = '<rect width="100" height="100" fill="#fff"/>'
DRAWINGS = {
    "a hole": '<path fill-rule="evenodd" d="M10 10h80v80h-80zM30 30h40v40h-40z"/>',
    "a hole that runs backward": '<path d="M10 10h80v80h-80zM30 30v40h40v-40z"/>',
    "no hole": '<path d="M10 10h80v80h-80zM30 30h40v40h-40z"/>',
    "curves": '<path fill="teal" d="M10 50Q50-20 90 50A40 30 0 0 1 10 50z"/>',
    "a scaled pen": '<g transform="rotate(20 50 50) scale(2)"><circle cx="25" cy="25" r="12" stroke="red" fill="none"'
    ' stroke-width="6"/></g>',
    "classes": '<style>.a{fill:#08f;opacity:.5}</style><circle class="a" cx="50" cy="50" r="40"/>',
    "use": '<defs><rect id="r" width="30" height="30" fill="green"/></defs><use href="#r" x="60" y="10"/>',
    "hidden parts": '<circle r="90" display="none"/><g style="visibility:hidden"><circle r="90"/></g>',
    "a part off the page": '<circle cx="500" r="90"/>',
    "see-through": '<rect x="5" y="5" width="90" height="90" fill="red"/><g opacity=".5"><circle cx="50" cy="50"'
    ' r="30" fill="blue"/></g>',
    "a gradient": '<linearGradient id="a"><stop stop-color="#f00"/><stop offset="1" style="stop-color:#e00"/>'
    '</linearGradient><linearGradient id="b" href="#a"/><circle cx="50" cy="50" r="40" style="fill:url(#b)"/>',
}


def svg(body):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" width="100" height="100">{body}</svg>'


def art_of(tmp_path, content, name="a.svg"):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return read_art(tmp_path / name)


def rendered(text):
    return Image.open(io.BytesIO(bytes(resvg_py.svg_to_bytes(svg_string=text))))


def in_each_format(art):
    scene, pdf = Scene(100, 100, "#ffffff", art.placed(Box(0, 0, 100, 100), "art")), PdfWriter()
    pdf.add_scene(scene)
    return to_image(scene), rendered(to_svg(scene)), pypdfium2.PdfDocument(pdf.finish())[0].render(4 / 3).to_pil()


def assert_alike(image, expected):
    ours, theirs = (np.asarray(each.convert("RGB").crop((0, 0, 100, 100)), int) for each in (image, expected))
    assert (np.abs(ours - theirs).max(axis=2) > 40).mean() < 0.04


@pytest.mark.parametrize("name", DRAWINGS)
def test_a_drawing_looks_in_each_format_as_an_svg_viewer_shows_it(name, tmp_path):
    text = svg(FRAME + DRAWINGS[name])
    for image in in_each_format(art_of(tmp_path, text)):
        assert_alike(image, rendered(text))


def test_a_png_keeps_its_holes_and_loses_its_empty_border(tmp_path):
    image = Image.new("RGBA", (140, 140))
    image.paste("blue", (20, 20, 120, 120))
    image.paste((255, 0, 0, 0), (30, 30, 70, 60))
    image.save(file := io.BytesIO(), "PNG")
    expected = Image.alpha_composite(Image.new("RGBA", (100, 100), "white"), image.crop((20, 20, 120, 120)))
    for shown in in_each_format(art_of(tmp_path, file.getvalue(), "a.png")):
        assert_alike(shown, expected)


def test_only_the_drawing_is_taken_over(tmp_path):
    (tmp_path / "other.svg").write_text(svg('<circle id="c" r="99" fill="red"/>'))
    others = '<script>alert(1)</script><image href="other.svg"/><use href="other.svg#c"/><text>hi</text>'
    art = art_of(tmp_path, svg(f'{others}<a href="https://example.org"><circle r="9" onclick="alert(1)"/></a>'))
    written = to_svg(Scene(9, 9, None, art.shapes))
    assert [shape.color for shape in art.shapes] == ["#000000"]
    assert not any(word in written for word in ("alert", "example", "other", "href", "hi<"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_svg_is_read_however_it_was_saved(encoding, tmp_path):
    text = svg(f"\r\n<title>Größe</title>\r\n{FRAME}")
    assert art_of(tmp_path, text.encode(encoding), "A.SVG").box == (0, 0, 100, 100)


USES = "".join(f'<g id="g{level + 1}">' + f'<use href="#g{level}"/>' * 10 + "</g>" for level in range(9))


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.svg", "", "not an SVG"),
        ("a.svg", svg(FRAME)[:-9], "not an SVG"),
        ("a.svg", "<html/>", "begins with <html>"),
        ("a.svg", svg("<text>Hi</text>"), "no shapes.*text into paths"),
        ("a.svg", svg(f'<circle id="g0" r="1"/>{USES}'), "limit is 20,000"),
        ("a.svg", svg('<g id="g"><circle r="1"/><use href="#g"/></g>'), "in a circle"),
        ("a.svg", svg('<path d="M0 0L1e300 5L5 5z"/>'), "far away"),
        ("a.png", b"\x89PNG\r\n\x1a\n" + bytes(20), "picture"),
        ("a.png", bytes(20_000_001), "limit is 20,000,000"),
    ],
    ids=range(9),
)
def test_a_broken_or_huge_file_is_named_with_its_fault(name, content, words, tmp_path):
    with pytest.raises(InputError, match=f"{name}.*{words}"):
        art_of(tmp_path, content, name)


def test_a_dotted_stroke_has_the_same_dots_in_each_format():
    dots = Stroke("dots", [[(10, 10), (40, 10), (40, 45)]], "#000000", 8, dots=(10, 15))
    centers = (20, 20), (40, 20), (70, 20), (80, 30), (80, 60), (80, 80)
    expected = rendered(svg(FRAME + "".join(f'<circle cx="{x}" cy="{y}" r="8"/>' for x, y in centers)))
    for image in in_each_format(Art([dots], Box(0, 0, 50, 50), 50)):
        assert_alike(image, expected)
