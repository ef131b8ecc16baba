"""Names, prompts, chapters, levels and the files for those who lay out pages elsewhere."""

import json
import xml.etree.ElementTree as ET
from pathlib import Path

import numpy as np
import pytest
from book_support import PIPELINE, Book, as_yaml, make_book, pipeline, unmatched_ink
from PIL import Image

from mazepipe.errors import InputError, UnmetError

SVG = "{http://www.w3.org/2000/svg}"
SHEETS = {"title_page": False, "answers": "none"}
NAMES = ["Zoë", "<b>&amp;</b>", "(a) \\ Tj", "{start} {0}", "=1+1"]


def test_each_name_is_on_its_sheet_and_beside_its_answer(tmp_path):
    book = make_book(tmp_path, SHEETS | {"names": NAMES, "answers": "separate", "answers_per_page": 6}, count=6)
    assert book.kinds == ["puzzles"] * 6
    assert [(each["name"], each["index"]) for each in book.index["puzzles"]] == [
        *zip([*NAMES, None], range(1, 7), strict=True)
    ]
    answers = Book(tmp_path / "book-answers.pdf")
    assert len(answers.pdf) == 1
    for number, name in enumerate(NAMES, 1):
        assert f"Name {name} Maze {number} Start" in book.text(number)
        assert f"Maze {number} Page {number} {name}" in answers.text(1)
        assert name in [title.text for title in ET.parse(book.svg(number)).iter(f"{SVG}title")]
    assert "Name Maze 6" in book.text(6)


def test_on_a_shared_page_each_puzzle_has_its_own_name(tmp_path):
    book = make_book(tmp_path, SHEETS | {"names": ["Ada", "Bo"], "puzzles_per_page": 2}, count=2)
    tops = [book.find(1, text)[1] for text in ("Maze 1", "Ada", "Maze 2", "Bo")]
    assert tops == sorted(tops)
    assert {path.name for path in tmp_path.glob("*.pdf")} == {"book.pdf"}
    assert [puzzle["answer_page"] for puzzle in book.index["puzzles"]] == [None, None]


def test_names_stay_as_typed_and_a_roster_is_found_beside_the_config(run_yaml):
    Path("class.csv").write_bytes("Vorname;Name\r\nJürgen;Weiß\r\n".encode("cp1252"))
    for names, expected in {"[No, 007, 1.50]": ["No", "007", "1.50"], "class.csv": ["Jürgen Weiß", None, None]}.items():
        assert run_yaml(f"{{count: 3, pipeline: {PIPELINE}, collect: [book: {{names: {names}}}]}}").status == 0
        assert [puzzle["name"] for puzzle in Book("out/book.pdf").index["puzzles"]] == expected


def test_no_child_is_left_out_or_cut_short(tmp_path):
    with pytest.raises(UnmetError, match="3 names and only 2 puzzles; raise `count`"):
        pipeline({"names": ["A", "B", "C"]}, count=2)
    with pytest.raises(InputError, match="in the name '明'"):
        pipeline({"names": ["明"]})
    with pytest.raises(UnmetError, match="in `names` does not fit"):
        make_book(tmp_path, {"names": ["Wolfe" * 30]})


def test_sets_share_a_chapter_and_prompts_keep_to_their_mazes(tmp_path):
    sets = [
        {"name": "big", "chapter": "Odds / Ends", "grid": {"width": 9, "height": 9}},
        {"name": "Alone", "count": 1},
        {"name": "small", "chapter": "Odds / Ends", "grid": {"kind": "hex", "width": 3, "height": 3}},
    ]
    prompts = {"big": ["First", "Second"], "small": "Help the {start} to the {goal}"}
    options = {"chapter_pages": True, "prompts": prompts, "start_art": ["frog", "bee"], "goal_art": "auto"}
    book = make_book(tmp_path, options, sets=sets, count=2)
    puzzles = book.index["puzzles"]
    assert [(each["chapter"], each["set"]) for each in puzzles] == [
        *[("Odds / Ends", "small")] * 2,
        *[("Odds / Ends", "big")] * 2,
        ("Alone", "Alone"),
    ]
    assert book.text(2).startswith("Contents Odds / Ends 3 Alone 8 Answers 10")
    expected = {"big": prompts["big"], "small": ["Help the frog to the lily pad", "Help the bee to the flower"]}
    assert all(expected[each["set"]][each["index"] - 1] in book.text(each["page"]) for each in puzzles[:4])
    with pytest.raises(InputError, match="did you mean big"):
        pipeline({"prompts": {"bigg": "Go"}}, sets=sets)


def test_by_wrong_turns_a_maze_has_the_same_level_in_any_book(tmp_path):
    names = ["One", "Two", "Three", "Four", "Five"]
    options = SHEETS | {"grade_by": "wrong_turns", "levels": names, "puzzles_per_page": 1}
    stages = [{"generate": "wilson"}, *PIPELINE[1:], {"render": "{index}.json"}]
    growing = {"grid": {"width": 4, "height": 4}, "grow": {"width": 7, "height": 7}, "pipeline": stages}
    short, long = (make_book(tmp_path / str(count), options, count=count, **growing) for count in (2, 6))
    for book in (short, long):
        turns = []
        for puzzle in book.index["puzzles"]:
            turns.append(json.loads(book.path.with_name(f"{puzzle['index']}.json").read_text())["stats"]["wrong_turns"])
            assert puzzle["level"] == 1 + sum(turns[-1] >= least for least in (3, 10, 20, 40))
            assert f"Maze {puzzle['number']} {names[puzzle['level'] - 1]} " in book.text(puzzle["page"])
        assert turns == sorted(turns)
    assert len({puzzle["level"] for puzzle in long.index["puzzles"]}) >= 3


def test_hidden_levels_leave_no_bars_and_no_word_of_them(tmp_path):
    book = make_book(tmp_path, SHEETS | {"levels": False, "instructions": True})
    assert not {"bars", "answers"} & {*book.text(1).split()}
    _, top, right, bottom = map(round, book.find(2, "Maze 1"))
    assert book.gray(2, 1)[top:bottom, right + 2 :].min() == 255


def test_each_puzzle_is_also_a_file_under_its_number_in_the_book(tmp_path):
    options = {"puzzle_files": True, "paper": "4x6in"}
    book = make_book(
        tmp_path,
        options,
        sets=[{"name": "a", "chapter": "c"}, {"name": "b", "chapter": "c", "grid": {"width": 3, "height": 4}}],
    )
    assert book.index["puzzles"][0]["set"] == "b"
    for puzzle in book.index["puzzles"]:
        png = Image.open(tmp_path / f"puzzles/book-00{puzzle['number']}.png")
        assert png.info["dpi"] == pytest.approx((300, 300), abs=0.1)
        page = book.gray(puzzle["page"], 300 / 72)[round(book.find(puzzle["page"], "Answer")[3] * 300 / 72) + 20 : -220]
        alone, printed = (Image.fromarray(255 - gray) for gray in (np.array(png.convert("L")), page))
        alone, printed = (image.crop(image.point(lambda ink: ink > 128).getbbox()) for image in (alone, printed))
        assert alone.size == pytest.approx(printed.size, abs=2)
        assert unmatched_ink(255 - np.array(alone.resize(printed.size)), 255 - np.array(printed)) == 0
    assert 'class="solution"' in (tmp_path / "puzzles/book-002-answer.svg").read_text()
    make_book(tmp_path, options | {"answers": "none"})
    assert sorted(path.name for path in (tmp_path / "puzzles").iterdir()) == ["book-001.png", "book-001.svg"]


def test_editable_text_is_text_in_the_books_own_fonts(run_yaml):
    assert run_yaml(as_yaml({"editable_text": True, "theme": "kids", "title": "A<B", "subtitle": "&"})).status == 0
    texts = ET.parse("out/pages/book-001.svg").iter(f"{SVG}text")
    assert [(text.text, text.get("font-family")) for text in texts] == [
        ("A<B", "'Fredoka One', sans-serif"),
        ("&", "'Source Sans Pro', sans-serif"),
    ]
