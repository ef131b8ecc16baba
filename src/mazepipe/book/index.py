"""The index in JSON: what is on which page of a book."""

import json
from collections.abc import Mapping

from mazepipe.book.edition import Edition


def index_of(edition: Edition, page_files: Mapping[int, str]) -> str:
    puzzles = [
        {
            "number": number,
            "set": puzzle.set_name,
            "chapter": puzzle.chapter,
            "index": puzzle.position,
            "name": edition.names.get(number),
            "prompt": edition.prompt(number) or None,
            "difficulty": puzzle.difficulty,
            "wrong_turns": puzzle.wrong_turns,
            "level": edition.level(number),
            "page": edition.puzzle_page[number],
            "answer_page": edition.answer_page.get(number),
        }
        for number, puzzle in edition.puzzles.items()
    ]
    pages = [{"page": page.number, "kind": page.kind, "file": page_files[page.number]} for page in edition.pages]
    index = {"format": "mazepipe.book", "version": 1, "title": edition.options.title}
    return json.dumps(index | {"puzzles": puzzles, "pages": pages}, indent=2, ensure_ascii=False) + "\n"
