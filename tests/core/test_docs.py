"""The manual's examples run as printed, in order, in an empty folder. `console` blocks are transcripts."""

import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import MAZEPIPE, ROOT

from mazepipe import Generator, GridKind, Mask, load_plugins

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
RUN_HERE = ["README.md", "docs/configs.md", "docs/python.md", "docs/fixtures.md", "docs/document.md", "docs/books.md"]
RUNNERS = {
    "sh": ("example.sh", ["bash", "-e"]),
    "python": ("example.py", [sys.executable]),
    "yaml": ("example.yaml", [*MAZEPIPE, "run"]),
    "json": ("example.json", [*MAZEPIPE, "validate"]),
    "js": ("example.cjs", ["node"]),
}


@pytest.mark.parametrize("page", RUN_HERE)
def test_every_example_runs(page, tmp_path):
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    blocks = re.findall(r"^ *```(sh|python|yaml|json|js)\n(.*?)^ *```", (ROOT / page).read_text(), re.S | re.M)
    assert blocks
    for language, code in blocks:
        name, command = RUNNERS[language]
        if shutil.which(command[0]):
            (tmp_path / name).write_text(code)
            result = subprocess.run([*command, name], cwd=tmp_path, env=environment, capture_output=True, text=True)
            assert result.returncode == 0, f"{code}\n{result.stderr}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_and_picture_exists(page):
    text = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(), flags=re.S)
    targets = re.findall(r'(?:\]\(|src=")(?!https?:|#)([^)"#]+)', text)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_reference_is_up_to_date():
    page = runpy.run_path(ROOT / "docs/scripts/reference.py")["page"]()
    assert (ROOT / "docs/reference.md").read_text() == page, "run `make docs`"


def test_the_gallery_shows_every_generator_grid_and_mask():
    registry, page = load_plugins(installed=False), (ROOT / "docs/gallery.md").read_text()
    shown = {*re.findall(r"\*\*(\w+)\*\*", page), *re.findall(r"shape: (\w+)", page)}
    assert {*registry.all(Generator), *registry.all(GridKind), *registry.names(Mask)} - shown == {
        "tiles",
        "text",
        "image",
    }
