"""Documents with geometry, as they were first stored."""

import json
from pathlib import Path

from support import document

import mazepipe


def test_an_organic_document_still_opens_whole():
    path = Path(__file__).parent / "v2/organic.json"
    stored, opened = json.loads(path.read_text()), document(mazepipe.load(path))
    assert stored.pop("stats").items() <= opened.pop("stats").items()
    assert stored.items() <= opened.items()
