"""The kernels are joined into one module to be compiled. These guard against what that could hide."""

import ast
from collections import Counter
from pathlib import Path

import pytest

from mazepipe import Rng, kernels


def top_level_names(file):
    for node in ast.parse(file.read_text("utf-8")).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign):
            yield from (name.id for name in ast.walk(node.targets[0]) if isinstance(name, ast.Name))


def test_no_two_kernels_define_the_same_name():
    files = Path(kernels.__file__).parent.glob("[a-z]*.py")
    counts = Counter(name for file in files for name in top_level_names(file))
    assert counts["Rng"] == 1
    assert [name for name, count in counts.items() if count > 1] == []


@pytest.mark.skipif(not kernels.COMPILED, reason="the kernels are interpreted")
def test_the_compiler_was_given_the_c_types():
    """Without its .pxd the module would still build, and run a hundred times slower."""
    assert not hasattr(Rng(0), "__dict__")
