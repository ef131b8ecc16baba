"""A later release takes no name, suffix or option from a plugin that had it first."""

from pathlib import Path

import pytest
from plugin_sources import plugin_source, with_plugins

import mazepipe
from mazepipe.builtin.catalog import LATER

pytestmark = pytest.mark.filterwarnings("error")


def rival(kind, **members):
    methods = dict.fromkeys(kind.__abstractmethods__, lambda *_: "theirs")
    return type("Rival", (kind,), {"__module__": __name__, **methods, **members})


def test_every_later_built_in_gives_its_name_and_suffixes_to_a_plugin():
    for kind, name, _, suffixes in LATER:
        registry, theirs = mazepipe.load_plugins(installed=False), rival(kind, name=name)
        assert registry.find(kind, name).__module__.startswith("mazepipe.")
        registry.add(theirs)
        assert registry.find(kind, name) is registry.all(kind)[name] is theirs
        for suffix in suffixes.split():
            registry = mazepipe.load_plugins(installed=False)
            registry.add(rival(kind, name="other", suffixes=(suffix,)))
            assert registry.for_suffix(kind, f"maze{suffix}").name != name


def test_a_suffix_goes_to_the_first_release_then_to_a_plugin_then_to_what_gives_way():
    registry = mazepipe.load_plugins(installed=False)
    registry.add_lazily(mazepipe.Renderer, "later", "never.imported", suffixes=[".new"], gives_way=True)
    registry.add(rival(mazepipe.Renderer, name="mine", suffixes=(".new", ".svg")))
    assert [registry.for_suffix(mazepipe.Renderer, path).name for path in ("a.NEW", "a.svg")] == ["mine", "svg"]


def test_a_second_plugin_cannot_take_the_name_from_the_first():
    registry = mazepipe.load_plugins(installed=False)
    registry.add(rival(mazepipe.Placement, name="apart"))
    with pytest.raises(mazepipe.PluginError, match="already provided by this program"):
        registry.add(rival(mazepipe.Placement, name="apart"))


def test_init_starts_a_plugin_under_a_later_name(cli):
    assert cli("init", "plugin", "apart", "--kind", "placement").status == 0


def test_an_option_may_have_the_name_of_any_new_member_or_key(run_yaml):
    newer = mazepipe.Designer, mazepipe.TracedGenerator, mazepipe.PictureRenderer, mazepipe.RegularGrid
    names = {name for base in newer for name in (*dir(base), *base.model_fields) if not name.startswith("_")}
    names = sorted({*names, "capabilities", "placement", "theme"} - {*dir(mazepipe.Options)} - {"name", "category"})

    def source(base, body):
        old = getattr(mazepipe, base)
        own = [name for name in names if not hasattr(old, name) and name not in {*old.reserved_keys, "perfect"}]
        return plugin_source(base, "".join(f"{name}: int\n" for name in own) + body), ", ".join(f"{n}: 7" for n in own)

    grid, grid_options = source(
        "GridKind",
        "def cell_count(self): return 2\n"
        "def neighbors(self, cell): return [None, [1, None][cell], None, [None, 0][cell]]\n"
        "def corners(self, cell): return [(cell, 0), (cell + 1, 0), (cell + 1, 1), (cell, 1)]",
    )
    generator, generator_options = source(
        "Generator", "def supports(s, g): return True\ndef carve(s, g, r): yield 0, 1"
    )
    renderer, renderer_options = source("Renderer", "def render(self, maze, context): return str(self.theme)")
    status, _, err = run_yaml(
        f"theme: plain\ngrid: {{kind: mine, {grid_options}}}\n"
        f"pipeline: [{{generate: {{algorithm: mine, {generator_options}}}}}, "
        f"{{render: {{path: a, format: mine, {renderer_options}}}}}, render: a.svg]",
        command=(*with_plugins(grid=grid, generator=generator, renderer=renderer), "run"),
    )
    assert status == 0, err
    assert Path("out/a").read_text() == "7"


def test_a_delegate_keeps_an_option_that_its_stage_also_has():
    class Relay(mazepipe.DelegatingStage):
        name = "relay"
        delegate_kind = mazepipe.Generator
        delegate_key = "algorithm"
        horizontal: str = "the stage's own"

        def run(self, maze, context):
            seen.append((self.horizontal, getattr(self.delegate, "horizontal", None)))
            return maze

    seen, registry = [], mazepipe.load_plugins(installed=False)
    registry.add(Relay)
    stages = [{"relay": {"algorithm": name, "horizontal": 1}} for name in ("eller", "prim")]
    next(mazepipe.Pipeline({"pipeline": ["generate", *stages]}, registry=registry).mazes())
    assert seen == [("the stage's own", 1), ("1", None)]
