"""Installed plugins, as real distributions on the import path."""

import importlib
import json
import sys
from pathlib import Path

import jsonschema
import pytest
import yaml
from plugin_sources import COMB, plugin_source


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Installs a source as the package mazepipe-NAME, and hides every plugin that is really installed."""
    site, names = tmp_path / "site", []
    site.mkdir()
    monkeypatch.syspath_prepend(site)

    def install(name, source, *targets):
        names.append(name)
        (site / f"mazepipe_{name}.py").write_text(source)
        (info := site / f"mazepipe_{name}-1.2.dist-info").mkdir()
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: mazepipe-{name}\nVersion: 1.2\n")
        entries = [f"{name}{number or ''} = mazepipe_{name}{target}" for number, target in enumerate(targets or [""])]
        (info / "entry_points.txt").write_text("\n".join(["[mazepipe]", *entries]))
        monkeypatch.setenv("MAZEPIPE_PLUGINS", ",".join(f"mazepipe-{name}" for name in names))
        importlib.invalidate_caches()

    yield install
    for name in names:
        sys.modules.pop(f"mazepipe_{name}", None)


def section(out, title):
    [rows] = [part.splitlines()[1:] for part in out.split("\n\n") if part.startswith(f"{title}\n")]
    return [" ".join(row.split()) for row in rows]


def test_list_gives_kind_package_and_help(cli, install, monkeypatch):
    install("comb", COMB)
    monkeypatch.delenv("MAZEPIPE_PLUGINS")
    status, out, _ = cli("list")
    assert status == 0
    assert "comb mazepipe-comb Link each cell to an earlier neighbor." in section(out, "generators")
    assert any(row.startswith("bfs mazepipe Breadth-first") for row in section(out, "solvers"))


def test_list_with_a_name_gives_options_types_and_defaults(cli, install):
    body = """
        depth: int = pydantic.Field(3, ge=1, le=9, description="How deep.")
        mood: typing.Literal["calm", "wild"]
        def run(self, maze, context): return maze
    """
    install("mine", plugin_source("Stage", body, "import pydantic, typing"))
    out = cli("list", "MINE").out
    assert out.startswith("mine: stage from mazepipe-mine")
    assert section(out, "options") == ["depth integer 1 to 9, default 3. How deep.", "mood calm, wild, required."]


def test_list_with_an_unknown_name_suggests_one(cli):
    status, _, err = cli("list", "wilsen")
    assert status == 2
    assert "did you mean wilson" in err


def test_list_shows_hooks_around_stages(cli, install):
    source = 'import mazepipe\n@mazepipe.hookimpl\ndef mazepipe_run_stage(stage):\n    "Logs each stage."'
    install("log", source)
    assert section(cli("list").out, "hooks") == ["mazepipe_run_stage mazepipe-log Logs each stage."]


@pytest.mark.parametrize(
    ("source", "target", "reason"),
    [
        ("\nraise RuntimeError('no\\nluck')", "", "RuntimeError: no luck (mazepipe_bad.py, line 2)"),
        ("import sys; sys.exit(0)", "", "SystemExit: 0"),
        ("import absent", "", "No module named 'absent'"),
        ("def (", "", "SyntaxError"),
        (COMB, "_misspelt", "No module named 'mazepipe_bad_misspelt'"),
        (COMB, ":Comb", 'name the module that holds mazepipe_register, as in "mazepipe_bad"'),
        (COMB, ":mazepipe_register", "is not a module"),
        (COMB.replace("@mazepipe.hookimpl\n", ""), "", "put @mazepipe.hookimpl above it"),
        (COMB + "    1 / 0\n", "", "ZeroDivisionError"),
    ],
    ids=lambda value: value[:20],
)
def test_a_broken_plugin_gives_one_warning_and_the_rest_works(cli, install, source, target, reason):
    install("bad", source, target)
    install("comb", COMB)
    status, out, err = cli("make", "--algorithm", "comb", "--size", 2)
    assert (status, out.count("\n")) == (0, 5)
    [warning] = [line for line in err.splitlines() if "warning" in line]
    assert "mazepipe-bad" in warning
    assert reason in warning
    [row] = section(cli("list").out, "broken")
    assert row.startswith("mazepipe-bad broken")
    assert reason in row
    assert reason in cli("list", "bad").out


def test_using_a_broken_plugin_points_to_it(cli, install):
    install("comb", "import absent\n" + COMB)
    status, _, err = cli("make", "--algorithm", "comb")
    assert status == 2
    assert "failed to load: mazepipe-comb" in err


def test_of_two_packages_with_one_name_the_second_is_broken(cli, install):
    install("zebra", COMB)
    install("aardvark", COMB)
    [row] = section(cli("list").out, "broken")
    assert row.startswith("mazepipe-zebra broken the generator 'comb' is already provided by mazepipe-aardvark")


def test_two_entry_points_may_name_one_module(cli, install):
    install("comb", COMB, "", "")
    status, _, err = cli("make", "--algorithm", "comb")
    assert status == 0
    assert "warning" not in err


@pytest.mark.parametrize(
    ("value", "loaded"),
    [("comb", True), ("Mazepipe_Comb", True), (" comb, none", True), ("none", False), ("", False)],
)
def test_the_environment_limits_what_is_even_imported(cli, install, monkeypatch, value, loaded):
    install("comb", COMB)
    install("bad", "1 / 0")
    monkeypatch.setenv("MAZEPIPE_PLUGINS", value)
    _, out, err = cli("list")
    assert ("mazepipe-comb" in out, err) == (loaded, "")


def test_a_missing_plugin_in_the_environment_is_reported(cli, install, monkeypatch):
    install("comb", COMB)
    monkeypatch.setenv("MAZEPIPE_PLUGINS", "cmb")
    assert "MAZEPIPE_PLUGINS names it, but it is not installed; did you mean comb" in cli("list").err


def test_the_schema_checks_an_installed_plugins_options_and_init_sets_it_up(cli, install):
    install("comb", COMB)
    assert cli("init", "classic").status == 0
    first_line = Path("classic.yaml").read_text().partition("\n")[0]
    schema = json.loads(Path(first_line.removeprefix("# yaml-language-server: $schema=")).read_text())
    assert schema == json.loads(cli("schema", "config").out)
    fits = jsonschema.Draft202012Validator(schema).is_valid
    assert fits(yaml.safe_load(Path("classic.yaml").read_text()))
    assert fits({"pipeline": [{"generate": {"algorithm": "comb", "straightness": 0.2}}]})
    assert not fits({"pipeline": [{"generate": {"algorithm": "comb", "straightness": "very"}}]})
    assert not fits({"pipeline": [{"generate": {"algorithm": "wilson", "straightness": 0.2}}]})
