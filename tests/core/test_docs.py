"""The manual's examples run as printed, in order, in an empty folder. `console` blocks are transcripts."""

import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from forking import forked
from support import ROOT

from mazepipe import Generator, GridKind, Mask, load_plugins

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
RUN_HERE = [
    "README.md",
    "docs/configs.md",
    "docs/shapes.md",
    "docs/python.md",
    "docs/fixtures.md",
    "docs/document.md",
    "docs/books.md",
    "docs/printing.md",
    "docs/worksheets.md",
    "docs/themes.md",
    "docs/photos.md",
]


def commands_in(script):
    """The arguments of each command in a script of plain mazepipe commands. Any other script needs a shell."""
    lines = [line for line in re.split("\n|&&", script) if line.strip()]
    commands = [shlex.split(line.strip().removeprefix("MAZEPIPE_PLUGINS=none"), comments=True) for line in lines]
    if re.search(r"[|<>$*;`\\]", script) or any(command[:1] != ["mazepipe"] for command in commands):
        return None
    return [command[1:] for command in commands]


def outcomes_of(language, code, cli):
    """The exit status and the messages of each command in an example."""
    Path(name := f"example.{'cjs' if language == 'js' else language}").write_text(code)
    commands = {"yaml": [["run", name]], "json": [["validate", name]]}.get(language)
    if commands := commands_in(code) if language == "sh" else commands:
        yield from (cli(*command)[::2] for command in commands)
    elif language == "python":
        with forked(lambda: runpy.run_path(name, run_name="__main__")) as fork:
            yield fork.finish()
    elif language == "sh" or shutil.which("node"):
        result = subprocess.run(["bash", "-e", name] if language == "sh" else ["node", name], capture_output=True)
        yield result.returncode, result.stderr.decode()


@pytest.mark.parametrize("page", RUN_HERE)
def test_every_example_runs(page, cli, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    blocks = re.findall(r"^ *```(sh|python|yaml|json|js)\n(.*?)^ *```", (ROOT / page).read_text(), re.S | re.M)
    assert blocks
    for language, code in blocks:
        for status, messages in outcomes_of(language, code, cli):
            assert status == 0, f"{code}\n{messages}"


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
        "image",
    }
