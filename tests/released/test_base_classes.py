"""A plugin may use any name that its base class lacks, so a released base class never gains a member or a key."""

from pathlib import Path

import pydantic
import pytest

import mazepipe

RELEASED = [line.split() for line in (Path(__file__).parent / "v1/base_classes.txt").read_text().splitlines()]


@pytest.mark.parametrize(("name", "released"), [pytest.param(name, rest, id=name) for name, *rest in RELEASED])
def test_a_base_class_has_gained_nothing(name, released):
    base = getattr(mazepipe, name)
    members = {*dir(base), *base.__class_vars__, *base.model_fields} - {*dir(pydantic.BaseModel)}
    keys = {f"key:{key}" for key in base.reserved_keys}
    assert {member for member in members if not member.startswith("_")} | keys <= set(released)
