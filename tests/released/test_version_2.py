"""Documents with layers or geometry are made alike, and open whole."""

import json
from pathlib import Path

import pytest
from support import document

import mazepipe

V2 = Path(__file__).parent / "v2"


def test_the_config_still_makes_its_stored_files(cli):
    assert cli("run", V2 / "config.yaml", "--out-dir", V2 / "made", "--check")[:2] == (0, "")


@pytest.mark.parametrize("name", ["rules", "word", "count", "organic"])
def test_a_version_2_document_still_opens_whole(name):
    path = V2 / "made" / f"{name}.json"
    stored, opened = json.loads(path.read_text("utf-8")), document(mazepipe.load(path))
    assert stored["version"] == 2
    assert stored.pop("stats").items() <= opened.pop("stats").items()
    assert stored.items() <= opened.items()
