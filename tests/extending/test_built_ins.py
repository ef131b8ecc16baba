"""The built-in plugins are imported on demand, which nobody should be able to tell."""

import importlib
import pkgutil
import subprocess
import sys

import mazepipe
from mazepipe import builtin
from mazepipe.extension.plugin import Plugin


def test_every_built_in_class_is_found_by_its_name():
    modules = [
        importlib.import_module(each.name) for each in pkgutil.walk_packages(builtin.__path__, "mazepipe.builtin.")
    ]
    classes = {each for module in modules for each in vars(module).values() if isinstance(each, type)}
    plugins = {each for each in classes if issubclass(each, Plugin) and "name" in vars(each)}
    assert len(plugins) > 50
    for plugin in plugins:
        registry = mazepipe.load_plugins(installed=False)
        assert registry.origin_of(plugin).name == "mazepipe"
        assert registry.find(plugin, plugin.name) is plugin


def test_a_file_that_only_serves_others_takes_no_name():
    class Mine(mazepipe.Generator):
        name = "kernel"

        def carve(self, grid, rng):
            return []

    registry = mazepipe.load_plugins(installed=False)
    assert "kernel" not in registry.all(mazepipe.Generator)
    registry.add(Mine)
    assert registry.find(mazepipe.Generator, "kernel") is Mine


def test_a_run_imports_only_the_generator_that_it_uses():
    code = "import mazepipe, sys; mazepipe.make(5); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True, text=True).stdout.split()
    assert "mazepipe.builtin.generators.backtracker" in modules
    assert "mazepipe.builtin.generators.wilson" not in modules
