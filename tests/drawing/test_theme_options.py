"""How a theme is chosen, and that it reaches every output."""

import io
import json
import re
from pathlib import Path
from typing import ClassVar

import pytest
from PIL import Image
from support import one_maze, render

import mazepipe
from mazepipe.testing import check_theme

MAZE = one_maze({"width": 4, "height": 4})
PLUGIN = """
import mazepipe

class Plum(mazepipe.Theme):
    name = "plum"
    look = {"wall_color": "#550055", "floor_color": "#ffeeff"}

class Old(mazepipe.Renderer):
    name = "old"
    suffixes = (".old",)
    theme: str = "its own"

    def render(self, maze, context):
        return self.theme

@mazepipe.hookimpl
def mazepipe_register(registry):
    registry.add(Plum)
    registry.add(Old)
"""


@pytest.fixture
def with_plum(cli):
    Path("plum.py").write_text(PLUGIN)
    return lambda *arguments: cli("--plugin", "plum.py", *arguments)


def run(with_plum, *renders, **settings):
    stages = ["generate", "entrances", "solve", *({"render": each} for each in renders)]
    Path("c.yaml").write_text(json.dumps({"grid": {"width": 4, "height": 4}, "pipeline": stages, **settings}))
    return with_plum("run", "c.yaml", "--out-dir", ".")


def walls_of(path):
    return re.search(r'class=\\?"walls.*?stroke=\\?"(#\w+)', Path(path).read_text("utf-8"))[1]


def test_the_configs_theme_reaches_every_output(with_plum):
    suffixes = ["svg", "png", "gif", "html"]
    assert run(with_plum, *(f"a.{each}" for each in suffixes), theme="plum", collect=["book", "html"]).status == 0
    assert {*map(walls_of, ["a.svg", "a.html", "mazes.html", sorted(Path("pages").iterdir())[-1]])} == {"#550055"}
    for picture in ("a.png", "a.gif"):
        assert (0x55, 0, 0x55) in {color for _, color in Image.open(picture).convert("RGB").getcolors(1 << 16)}


def test_an_option_wins_over_its_theme_and_that_over_the_configs(with_plum):
    renders = [
        {"path": "a.svg", "wall_color": "#000011"},
        {"path": "b.svg", "theme": "plain"},
        {"path": "c.svg", "theme": {"base": "plum", "wall-color": "#000022"}},
        {"path": "d.svg", "theme": {"wall_color": "#000033"}, "wall_color": "#000044"},
    ]
    assert run(with_plum, *renders, theme="plum").status == 0
    assert [walls_of(f"{name}.svg") for name in "abcd"] == ["#000011", "#000000", "#000022", "#000044"]
    assert ["#ffeeff" in Path(f"{name}.svg").read_text("utf-8") for name in "abcd"] == [True, False, True, False]


def test_a_released_renderer_keeps_its_own_option_called_theme(with_plum):
    assert run(with_plum, "a.old", {"path": "b.old", "theme": "dark"}, theme="plum").status == 0
    assert with_plum("make", "--theme", "plum", "-o", "c.old", "-o", "c.svg").status == 0
    assert [Path(f"{name}.old").read_text() for name in "abc"] == ["its own", "dark", "its own"]
    assert walls_of("c.svg") == "#550055"


def test_set_changes_the_configs_theme_or_one_of_its_options(with_plum):
    assert run(with_plum, "a.svg", theme="plum").status == 0
    for assignment, expected in {"theme=plain": ("#000000", False), "theme.wall_color=navy": ("#000080", True)}.items():
        assert with_plum("run", "c.yaml", "--out-dir", ".", "--set", assignment).status == 0
        assert (walls_of("a.svg"), "#ffeeff" in Path("a.svg").read_text("utf-8")) == expected


def test_solve_takes_a_theme(with_plum):
    mazepipe.save(MAZE, "maze.json")
    assert with_plum("solve", "maze.json", "--theme", "plum", "-o", "a.svg").status == 0
    assert walls_of("a.svg") == "#550055"


@pytest.mark.parametrize("command", ["make", "play"])
def test_an_unknown_theme_gets_the_near_names(with_plum, command):
    status, _, errors = with_plum(command, "--theme", "plumb")[:3]
    assert (status, "did you mean plum" in errors) == (2, True)


@pytest.mark.parametrize(
    ("theme", "words"),
    [
        ("plian", "did you mean plain"),
        ({"wall_colour": "red"}, "did you mean wall_color"),
        ({"wall_width": "120%"}, "below 100%"),
        ({"background": "black"}, "no wall would show"),
    ],
)
def test_a_faulty_theme_is_explained(theme, words):
    with pytest.raises(mazepipe.InputError, match=words):
        render(MAZE, "svg", theme=theme)


def test_a_theme_may_set_sizes_and_the_plain_one_changes_nothing():
    assert Image.open(io.BytesIO(render(MAZE, "png", theme={"cell_size": 50, "margin": 0}))).size == (205, 205)
    assert render(MAZE, "pdf", theme="plain") == render(MAZE, "pdf")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"wall_color": "#eeeeee"}, "contrast"),
        ({"solution_color": "#000020"}, "would look like its walls"),
        ({"wal_color": "red"}, "wal_color"),
    ],
)
def test_the_contract_check_finds_a_poor_look(options, words):
    class Poor(mazepipe.Theme):
        name = "poor"
        look: ClassVar = options

    with pytest.raises(AssertionError, match=words):
        check_theme(Poor)


def test_the_contract_check_finds_a_decoration_that_returns_nothing():
    class Forgetful(mazepipe.Theme):
        name = "forgetful"

        def decorate(self, figure):
            figure.tinting([0], "#ff0000")

    with pytest.raises(AssertionError, match="returned NoneType"):
        check_theme(Forgetful)
