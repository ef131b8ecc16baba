"""Class lists, as people and spreadsheets save them."""

import re

import pytest

from mazepipe.book.roster import Roster
from mazepipe.errors import InputError

BOTH = ["José Núñez", "Zoë O’Brien"]
GIVEN = ["José", "Zoë"]


def read(tmp_path, text, encoding="utf-8", file="class.csv", **options):
    (tmp_path / file).write_bytes(text.encode(encoding))
    return Roster(file=tmp_path / file, **options).names()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_any_separator_encoding_and_line_ending(tmp_path, encoding, separator, newline):
    text = "ID,Last Name,First Name,Class\n1,Núñez,José,3B\n2,O’Brien,Zoë,3B\n"
    assert read(tmp_path, text.replace(",", separator).replace("\n", newline), encoding) == BOTH


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("José\nZoë", GIVEN),
        ("  José \n\n\nZoë\t\n\n", GIVEN),
        ("NAME\nJosé\nZoë\n", GIVEN),
        ("1,José,3B\n2,Zoë,3B\n", GIVEN),
        ("sep=;\nStudent's name;Born\nJosé;2019-01-02\n;\nZoë;2019-03-04\n", GIVEN),
        ("Class 3B, autumn term\n\nNo;Pupil;Parent name\n1;José;Ana\nNo;Pupil;Parent name\n2;Zoë;Bo\n", GIVEN),
        ("Name;Vorname\nNúñez;José\nO’Brien;Zoë\n", BOTH),
        ("Nombre,Apellidos\nJosé,Núñez\nZoë,O’Brien\n", BOTH),
        ("Name,First name,Last name\nx,José,Núñez\ny,Zoë,O’Brien\n", BOTH),
        ("First name,Full name\nJosé,José Núñez\nZoë,Zoë O’Brien\n", BOTH),
        ('Student,Email\n"Núñez, José",j@x.org\n"Zoë ""Z""\nO’Brien",z@x.org\n', ["Núñez, José", 'Zoë "Z" O’Brien']),
        ("Name\nNúñez, José\nO’Brien, Zoë\n", ["Núñez, José", "O’Brien, Zoë"]),
        ("Name\nNULL\n007\nNo\n=1+1\nNo\n", ["NULL", "007", "No", "=1+1", "No"]),
        ("姓,名\n山田,太郎\n", ["山田 太郎"]),
    ],
)
def test_the_names_are_found(tmp_path, text, names):
    assert read(tmp_path, text) == names


def test_a_line_of_a_text_file_is_one_name(tmp_path):
    assert read(tmp_path, "Núñez, José\nO’Brien, Zoë\n", file="class.txt") == ["Núñez, José", "O’Brien, Zoë"]


def test_other_scripts_in_their_own_encodings(tmp_path):
    assert read(tmp_path, "氏名\n山田太郎\n佐藤花子\n", "shift_jis") == ["山田太郎", "佐藤花子"]
    (tmp_path / "old.csv").write_bytes("Имя;Фамилия\nИван;Петров\n".encode("cp1251"))
    with pytest.raises(InputError, match="encoding is unclear"):
        Roster(file=tmp_path / "old.csv").names()
    assert Roster(file=tmp_path / "old.csv", encoding="cp1251").names() == ["Иван Петров"]


def test_columns_that_no_known_heading_tells_apart_must_be_chosen(tmp_path):
    text = "Sukunimi;Kutsumanimi\nNúñez;José\nO’Brien;Zoë\n"
    with pytest.raises(InputError, match=r"class\.csv: no heading says .* 'Sukunimi', 'Kutsumanimi'.*column: "):
        read(tmp_path, text)
    assert read(tmp_path, text, column="kutsumanimi") == GIVEN
    assert read(tmp_path, text, column=["Kutsumanimi", "Sukunimi"]) == BOTH
    assert read(tmp_path, text.partition("\n")[2], column=2) == GIVEN
    assert read(tmp_path, "Surname,Forename\nNúñez,José\nO’Brien,Zoë", column=2) == GIVEN


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("", {}, "holds no names"),
        ("Name\n", {}, "holds no names"),
        ("PK\3\4", {}, "save it as CSV"),
        ("Name\nAda", {"column": "Pupil"}, "no row has the heading 'Pupil'"),
        ("Name\nAda", {"column": 3}, "holds no names"),
        ('Name\n"Ada\nBo\n', {}, "quotation mark"),
    ],
)
def test_a_file_without_names_says_why(tmp_path, text, options, words):
    with pytest.raises(InputError, match=re.escape(words)):
        read(tmp_path, text, **options)
