"""Scripts that join, reorder or run from right to left. Pango, through rsvg-convert, says how they should look."""

import shutil
import subprocess
import unicodedata
from pathlib import Path

import numpy as np
import pytest
from book_support import make_book, unmatched_ink
from PIL import Image

FONTS = Path("/usr/share/fonts/truetype")
ARABIC = "Noto Sans Arabic", FONTS / "noto/NotoSansArabic-Regular.ttf"
HEBREW = "Noto Sans Hebrew", FONTS / "noto/NotoSansHebrew-Regular.ttf"
DEVANAGARI = "Noto Sans Devanagari", FONTS / "noto/NotoSansDevanagari-Regular.ttf"
CHINESE = "WenQuanYi Micro Hei", FONTS / "wqy/wqy-microhei.ttc"
TITLES = [
    (ARABIC, "متاهات للأطفال"),
    (ARABIC, "لا مَتَاهَة"),
    (HEBREW, "מבוכים לילדים"),
    (HEBREW, "מָבוֹךְ קָשֶׁה"),
    (DEVANAGARI, "किताब की स्थिति"),
    (CHINESE, "儿童迷宫书"),
]

pytestmark = pytest.mark.skipif(
    not (ARABIC[1].exists() and CHINESE[1].exists() and shutil.which("pdftotext")),
    reason="needs Debian's fonts-noto-core, fonts-wqy-microhei and poppler-utils",
)


def poppler_text(book, number):
    command = ["pdftotext", "-f", str(number), "-l", str(number), book.path, "-"]
    text = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout
    return " ".join(text.translate(dict.fromkeys(range(0x202A, 0x202F))).split())


def ink(gray):
    rows, columns = np.nonzero(gray < 128)
    return np.array(Image.fromarray(gray[rows.min() : rows.max(), columns.min() : columns.max()]).resize((500, 90)))


@pytest.mark.skipif(not shutil.which("rsvg-convert"), reason="needs rsvg-convert")
@pytest.mark.parametrize(("font", "title"), TITLES)
def test_a_title_looks_as_pango_sets_it_and_can_be_copied(tmp_path, font, title):
    book = make_book(tmp_path, {"title": title, "font": str(font[1])})
    copied = {unicodedata.normalize("NFC", text) for text in (poppler_text(book, 1), book.text(1))}
    assert copied == {unicodedata.normalize("NFC", title)}
    text = f'<text x="700" y="200" text-anchor="middle" font-size="150" font-family="{font[0]}">{title}</text>'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="1400" height="300">{text}</svg>'
    subprocess.run(["rsvg-convert", "-b", "white", "-o", tmp_path / "pango.png"], input=svg.encode(), check=True)
    assert (
        unmatched_ink(ink(np.array(Image.open(tmp_path / "pango.png").convert("L"))), ink(book.gray(1, 2)[:420])) == 0
    )


def test_numbers_and_latin_words_keep_their_order_in_hebrew(tmp_path):
    book = make_book(tmp_path, {"title": "אב Big 25 גד", "font": str(HEBREW[1])})  # which has neither
    letters = book.pdf[0].get_textpage()
    placed = sorted((letters.get_charbox(index)[0], letters.get_text_range(index, 1)) for index in range(12))
    assert "".join(char for _, char in placed).replace(" ", "") == "דגBig25בא"


def test_a_paragraph_stands_against_the_side_where_its_script_begins(tmp_path):
    hebrew, english = (
        make_book(tmp_path / text, {"copyright": text, "fallback_fonts": [str(HEBREW[1])]}).margins(2)
        for text in ("שלום", "Hello")
    )
    assert hebrew[2] < 120 < hebrew[0]
    assert english[0] < 120 < english[2]


def test_chinese_breaks_between_characters_but_not_before_a_comma(tmp_path):
    text = "从起点出发，" * 60
    book = make_book(tmp_path, {"copyright": text, "font": str(CHINESE[1])})
    lines = book.pdf[1].get_textpage().get_text_range().split()
    assert "".join(lines) == text
    assert len(lines) > 5
    assert not any(line.startswith("，") for line in lines)
