"""The kernels are compiled as one module, in part without bounds checks. These guard against what that could hide."""

import ast
from array import array
from collections import Counter
from pathlib import Path

import pytest
from support import REGISTRY

from mazepipe import Generator, InvalidMazeError, Rng, Solver, Trace, kernels, make
from mazepipe.kernels import measuring
from mazepipe.kernels.carver import Carver
from mazepipe.kernels.searching import Search
from mazepipe.kernels.table import Patterns, Table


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


@pytest.mark.parametrize("cell", [-1, 6, 63, 10**6])
def test_a_cell_outside_the_grid_is_refused(cell):
    maze = make((3, 2), seed=1)
    for ask in (maze.exits, maze.distances, maze.grid.neighbors, maze.grid.table.linked, maze.grid.table.outer):
        with pytest.raises(IndexError):
            ask(cell)


@pytest.mark.skipif(not kernels.COMPILED, reason="interpreted code cannot write into None")
def test_no_kernel_takes_none():
    maze = make(4, seed=1)
    for name in ("backtracker", "kruskal", "eller"):
        with pytest.raises(TypeError):
            REGISTRY.find(Generator, name)().carve(maze.grid, None)
    with pytest.raises(TypeError):
        REGISTRY.find(Solver, "tremaux")().solve(maze, None)
    table, sides = maze.grid.table, bytearray(maze.open_sides)
    calls = {
        measuring.census: [table, sides],
        Carver: [table, sides, Trace()],
        Search: [table, sides, 0, [1], Trace()],
    }
    for kernel, arguments in calls.items():
        kernel(*arguments)
        for place in range(len(arguments)):
            with pytest.raises((TypeError, AttributeError)):
                kernel(*arguments[:place], None, *arguments[place + 1 :])


@pytest.mark.parametrize("pattern", [-1, 1, 10**6])
def test_a_table_refuses_a_pattern_that_it_lacks(pattern):
    with pytest.raises(InvalidMazeError, match=f"the number {pattern},"):
        Table(101, [array("i", [0] * 100 + [pattern])], Patterns())


@pytest.mark.parametrize(("offset", "cell_that_fits", "cell_that_does_not"), [(-3, 3, 2), (3, 6, 7)])
def test_a_table_that_leads_outside_its_grid_is_refused(offset, cell_that_fits, cell_that_does_not):
    patterns = Patterns()
    leaping = patterns.add(array("i", [0] * 7 + [offset]), bytearray(8), bytearray(8), 0)

    def table(leaper):
        return Table(10, [array("i", [leaping * (cell == leaper) for cell in range(10)])], patterns)

    assert table(cell_that_fits).neighbor(cell_that_fits, 7) in (0, 9)
    with pytest.raises(InvalidMazeError, match="outside the grid"):
        table(cell_that_does_not)
