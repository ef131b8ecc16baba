"""What Windows does differently, as far as it can be shown on any system."""

import sys
from pathlib import Path

import pytest
from forking import finished

from mazepipe.config import output_paths

FORBIDDEN = ["Why?", "aux", "NUL.old", "com1", "a*", "ab:c", "the end.", 'say "hi"']


def write_config(name):
    Path("c.yaml").write_text(f"seed: 1\nsets: ['{name}']\npipeline: [generate, render: '{{set}}/a.json']")


class Windows:
    platform = "win32"


@pytest.mark.parametrize("name", FORBIDDEN)
def test_a_forbidden_name_is_an_early_error_on_windows_and_a_warning_elsewhere(cli, monkeypatch, name):
    write_config(name)
    assert cli("run", "c.yaml").status == 0
    outcome = cli("validate", "c.yaml")
    assert (outcome.status, outcome.err.startswith("warning: c.yaml:3: render: Windows cannot write")) == (0, True)
    monkeypatch.setattr(output_paths, "sys", Windows)
    assert cli("validate", "c.yaml").status == cli("make", "-o", "aux.svg").status == 2


@pytest.mark.parametrize("name", ["auxiliary", "com10", "Level\u00a01", "迷路\u3000一", "می\u200cخواهم", "👩\u200d🏫"])
def test_other_names_pass_everywhere_and_are_shown_as_they_are(cli, name):
    write_config(name)
    assert cli("validate", "c.yaml").err == ""
    assert f"out/c/{name}/a.json" in cli("run", "c.yaml").err
    assert Path("out/c", name, "a.json").is_file()


@pytest.mark.parametrize(("name", "words"), [("a\\tb", "control character U+0009"), ("\u3000", "not blank")])
def test_a_name_is_refused_for_its_true_fault(run_yaml, name, words):
    assert words in run_yaml(f'sets: ["{name}"]\npipeline: [generate]').err


def test_check_names_a_file_in_a_code_page_that_lacks_its_letters(cli):
    write_config("迷路")
    status, printed = finished("run", "c.yaml", "--check", before=lambda: sys.stdout.reconfigure(encoding="cp1252"))
    assert (status, r"out/c/\u8ff7\u8def/a.json: missing" in printed) == (1, True)
