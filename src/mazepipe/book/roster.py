"""The names in a class list, as a text editor saves it or a school's spreadsheet exports it."""

import csv
import io
import re
import unicodedata
from pathlib import Path
from typing import Any

from pydantic import Field, PositiveInt, field_validator, model_validator

from mazepipe.book.wording import one_line
from mazepipe.errors import InputError, in_file
from mazepipe.options import InputPath, Options
from mazepipe.text import read_file

Table = list[list[str]]

ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252", "cp932", "cp949", "gb18030"]
"""Those that are detected. A few names are too little to tell one code page of single bytes from another."""
LEAST_CONFIDENCE = 0.001
SEPARATORS = "\t;,|"
SAY_THE_ENCODING = "save it as CSV UTF-8, or give `names` an `encoding`, such as cp1250"
WORKBOOKS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")
"""How the files of Excel, Numbers and LibreOffice begin."""
NOT_A_ROW = re.compile(r"sep=.?|#( .*)?")
"""Excel's hint at the separator, and a comment."""

WHOSE = "(?:(?:student|pupil|child|learner|legal|preferred)s?)*"
HEADINGS = {
    "given": f"{WHOSE}(?:first|given|fore)(?:names?)?|vorname|rufname|prenom|voornaam|imie|jmeno|fornavn|fornamn|имя",
    "family": f"{WHOSE}(?:last|family|sur)(?:names?)?|nachname|familienname|nomdefamille|apellidos?|cognome|sobrenome"
    "|achternaam|nazwisko|prijmeni|etternavn|efternavn|efternamn|фамилия",
    "either": "name|nom|nombres?|nome|naam|navn|namn",
    "whole": f"{WHOSE}(?:full|display)?names?|(?:student|pupil|learner|eleve|alumn[oa]|estudiante)s?|child(?:ren)?"
    "|schuler(?:in)?|uczen|imieinazwisko|фио|ученик|姓名|氏名|名前|이름|الاسم|שם|नाम",
    "eastern_family": "姓",
    "eastern_given": "名",
}
"""They are matched without accents, case, spaces or punctuation."""
READINGS = (
    ("given", "family"),
    ("given", "either"),
    ("either", "family"),
    ("eastern_family", "eastern_given"),
    ("either",),
    ("whole",),
    ("given",),
    ("family",),
)
"""The columns that make up a name, the best first. Beside one part of a name, Name or Nombre means the other."""


class Roster(Options):
    file: InputPath = Field(description="A text file with a name on each line, or a table as CSV.")
    column: list[PositiveInt | str] = Field(
        [], description="The heading of the names' column, or its number from 1. The columns of a list are joined."
    )
    encoding: str | None = Field(None, description="The file's encoding, such as cp1252. By default it is detected.")

    @model_validator(mode="before")
    @classmethod
    def _accept_a_path_alone(cls, given: Any) -> Any:
        return {"file": given} if isinstance(given, str | Path) else given

    @field_validator("column", mode="before")
    @classmethod
    def _accept_one_column(cls, given: Any) -> Any:
        return given if isinstance(given, list) else [given]

    def names(self) -> list[str]:
        data = read_file(self.file)
        with in_file(self.file):
            rows, columns = self._find(self._decoded(data))
            joined = (one_line(" ".join(row[at] for at in columns if at < len(row))) for row in rows)
            if not (names := [name for name in joined if name]):
                raise InputError("it holds no names")
        return names

    def _decoded(self, data: bytes) -> str:
        import chardet

        if data.startswith(WORKBOOKS):
            raise InputError("it is a spreadsheet's own file", suggestion="save it as CSV, and name that file")
        guess = chardet.detect(data, include_encodings=ENCODINGS)
        if not (encoding := self.encoding or (guess["confidence"] > LEAST_CONFIDENCE and guess["encoding"])):
            raise InputError("its encoding is unclear", suggestion=SAY_THE_ENCODING)
        try:
            return data.decode(encoding).removeprefix("\N{ZERO WIDTH NO-BREAK SPACE}")
        except (LookupError, UnicodeError):
            raise InputError(f"it cannot be read as {encoding}", suggestion=SAY_THE_ENCODING) from None

    def _find(self, text: str) -> tuple[Table, list[int]]:
        """The rows that hold names, and the columns that they are in."""
        if text.count('"') % 2:  # the rest of the file would be read as one name
            raise InputError("a quotation mark is never closed", line=text[: text.rindex('"')].count("\n") + 1)
        tables = [_table(text, separator) for separator in SEPARATORS]
        # A lone heading is found under any separator, and then the first keeps "Lovelace, Ada" whole.
        for rows in tables:
            for place, headings in enumerate(rows):
                if columns := self._columns_under(headings):
                    return [row for row in rows[place + 1 :] if row != headings], columns  # exports repeat them
        rows = max(tables, key=lambda rows: sum(len(row) > 1 for row in rows))
        if self.column and all(isinstance(each, int) for each in self.column):
            return rows, [int(each) - 1 for each in self.column]
        widest = max(rows, key=len, default=[])
        shown = f"its columns begin {', '.join(map(repr, widest))}"
        if self.column:
            raise InputError(f"no row has the heading {' and '.join(map(repr, self.column))}; {shown}")
        if (
            self.file.suffix.lower() == ".txt"
            and all(len(row) == 1 for row in tables[0])
            and all(map(_is_name, widest))
        ):
            return tables[0], [0]
        if len(worded := {at for row in rows for at, cell in enumerate(row) if _is_name(cell)}) > 1:
            raise InputError(
                f"no heading says which column holds the names; {shown}",
                suggestion=f"write `names: {{file: {self.file.name}, column: ...}}` with a heading, or a number from 1",
            )
        return rows, [min(worded, default=0)]

    def _columns_under(self, row: list[str]) -> list[int]:
        """Where the names are, if this row holds the headings."""
        keys = [_key(cell) for cell in row]
        kinds = [next((kind for kind, words in HEADINGS.items() if re.fullmatch(words, key)), None) for key in keys]
        if not self.column:
            return [kinds.index(kind) for kind in next((each for each in READINGS if {*each} <= {*kinds}), ())]
        named = {_key(each) for each in self.column if isinstance(each, str)}
        if named <= {*keys} if named else any(kinds):
            return [each - 1 if isinstance(each, int) else keys.index(_key(each)) for each in self.column]
        return []


def _table(text: str, separator: str) -> Table:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    try:
        rows = [[one_line(cell) for cell in row] for row in reader]
    except csv.Error as error:
        raise InputError(f"it is not a table ({error})", line=reader.line_num) from None
    return [row for row in rows if any(row[1:]) or (any(row) and not NOT_A_ROW.fullmatch(row[0]))]


def _is_name(cell: str) -> bool:
    """Whether it could be one, unlike a number, a class or an address."""
    return any(map(str.isalpha, cell)) and not re.search(r"[\d@]", cell)


def _key(heading: str) -> str:
    plain = re.sub(r"[\u0300-\u036f\s_.:'’*()-]", "", unicodedata.normalize("NFD", heading))
    return unicodedata.normalize("NFC", plain).casefold()
