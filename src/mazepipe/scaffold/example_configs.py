"""The example configs that `mazepipe init` hands out."""

import json
from pathlib import Path

from mazepipe.config.schema import config_schema
from mazepipe.engine.files import writing
from mazepipe.errors import InputError
from mazepipe.extension.registry import Registry
from mazepipe.options import canonical, suggestion

SCHEMA_FILE = "mazepipe.schema.json"
SCHEMA_LINE = f"# yaml-language-server: $schema={SCHEMA_FILE}\n"


def examples() -> dict[str, Path]:
    package = Path(__file__).parents[1]
    # The build copies configs/ into the package; a checkout still has them at its top.
    folder = package / "examples" if (package / "examples").is_dir() else package.parents[1] / "configs"
    return {path.stem: path for path in sorted(folder.glob("*.yaml"))}


def write_example(name: str, folder: Path, registry: Registry) -> tuple[Path, Path]:
    """Write a config, never over an existing file, and the schema that it points editors to."""
    known, key = examples(), canonical(name).removesuffix(".yaml")
    if key not in known:
        raise InputError(f"there is no example called {name!r}; {suggestion(key, known)}")
    config = folder / f"{key}.yaml"
    if config.exists():
        raise InputError(f"{config} already exists; move it away first")
    with writing(config), config.open("x", encoding="utf-8") as file:
        file.write(SCHEMA_LINE + known[key].read_text("utf-8"))
    return config, write_schema(folder, registry)


def write_schema(folder: Path, registry: Registry) -> Path:
    with writing(path := folder / SCHEMA_FILE):
        path.write_text(json.dumps(config_schema(registry), indent=2) + "\n", "utf-8")
    return path
