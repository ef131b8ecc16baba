"""The plugin project that `mazepipe init plugin` hands out."""

import re
from pathlib import Path
from string import Template

from mazepipe.engine.files import writing
from mazepipe.errors import InputError
from mazepipe.extension.discovery import load_source
from mazepipe.extension.plugin import Plugin
from mazepipe.extension.registry import GIVES_WAY, Origin, Registry
from mazepipe.options import canonical
from mazepipe.scaffold.example_configs import SCHEMA_LINE, write_schema

TEMPLATES = Path(__file__).with_name("templates")
LONGEST_NAME = 40


def write_project(given: str, kind: type[Plugin], parent: Path, registry: Registry) -> list[Path]:
    """Write a new folder with a working plugin of that kind, which is also added to `registry`."""
    name = canonical(given).removeprefix("mazepipe_")
    if not re.fullmatch(r"[a-z][a-z0-9]*(_[a-z0-9]+)*", name) or not given.isascii() or len(name) > LONGEST_NAME:
        raise InputError(
            f"{given!r} cannot name a plugin; begin with a letter, and use up to {LONGEST_NAME} ASCII letters, "
            "digits and single hyphens or underscores, as in origin_shift"
        )
    folder = parent / given
    if folder.is_file() or any(folder.glob("*")):
        raise InputError(f"{folder} already exists; move it away first")
    if (rival := registry.all(kind).get(name)) and registry.precedence(rival) != GIVES_WAY:
        raise InputError(f"{rival.label()} is already provided by {registry.origin_of(rival).name}; choose a new name")

    source, files = _files(name, kind.category)
    load_source(registry, Origin(str(folder / source), source=files[source].encode()))  # for its options' schema
    for path, text in files.items():
        with writing(folder / path):
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(text, "utf-8")
    return [*(folder / path for path in files), write_schema(folder, registry)]


def _files(name: str, category: str) -> tuple[str, dict[str, str]]:
    """The path of the plugin's source, and the text of every file by its path."""
    module = f"mazepipe_{name}"
    words = {
        "name": name,
        "kind": category,
        "module": module,
        "package": module.replace("_", "-"),
        # The ending keeps it apart from Python's keywords and from the names that the templates import.
        "Class": f"{name}_{category}".title().replace("_", ""),
    }

    def filled(template: str) -> str:
        return Template((TEMPLATES / f"{template}.tmpl").read_text("utf-8")).substitute(words)

    source = f"src/{module}.py"
    files = {
        "pyproject.toml": filled("pyproject.toml"),
        "README.md": filled("README.md"),
        ".gitignore": filled("gitignore"),
        source: filled(f"{category}.py"),
        f"tests/test_{name}.py": filled(f"test_{category}.py"),
        "example.yaml": SCHEMA_LINE + filled(f"{category}.yaml"),
    }
    if category == "loader":
        files[f"sample.{name}"] = filled("loader.sample")
    return source, files
