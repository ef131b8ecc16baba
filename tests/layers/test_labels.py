import pytest
from support import GRIDS, mazes, one_maze


def along_the_solution(maze):
    labels = maze.layers["label"].cells
    return [labels[cell] for cell in dict.fromkeys(maze.solution) if cell in labels]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"word": "ELEPHANT"}, list("ELEPHANT")),
        ({"word": "I see  it"}, list("Iseeit")),
        ({"word": "z\N{COMBINING DOT ABOVE}aba"}, list("żaba")),
        ({"count_by": 3, "numbers": 6}, ["3", "6", "9", "12", "15", "18"]),
        ({"count_by": 1, "first": 0, "numbers": 4}, ["0", "1", "2", "3"]),
    ],
    ids=str,
)
def test_the_solution_reads_in_order_and_no_false_path_goes_on_with_it(options, expected):
    for grid in GRIDS:
        for maze in mazes(grid, {"generate": "wilson"}, "entrances", "solve", {"labels": options}, count=2):
            labels, passed = maze.layers["label"].cells, 0
            assert along_the_solution(maze) == expected
            assert len(labels) > len(expected)
            for fork in maze.solution:
                passed += fork in labels
                for cell in (reached := [fork]):
                    if cell != fork and cell in labels:
                        assert [labels[cell]] != expected[passed : passed + 1]
                    else:
                        reached += [other for other in maze.exits(cell) if other not in (*reached, *maze.solution)]


def test_counting_fills_the_route_and_its_decoys_are_no_multiples():
    maze = one_maze({"width": 6, "height": 6}, {"generate": "prim"}, "entrances", {"labels": {"count_by": 5}}, "solve")
    assert along_the_solution(maze) == [str(5 * step) for step in range(1, len(maze.solution) - 1)]
    assert all(int(text) % 5 for cell, text in maze.layers["label"].cells.items() if cell not in maze.solution)


def test_without_decoys_the_false_paths_are_bare():
    maze = one_maze(GRIDS[0], "generate", "entrances", "solve", {"labels": {"word": "CAT", "decoys": False}})
    assert set(maze.layers["label"].cells) < set(maze.solution)


def test_a_long_word_gets_another_maze_and_then_the_reason(run_yaml):
    [maze] = mazes({"width": 4, "height": 4}, "generate", "entrances", "solve", {"labels": "ABCDEFGHIJKLM"})
    assert len(maze.solution) == 15
    config = "max_attempts: 5\ngrid: {width: 3, height: 3}\npipeline: [generate, entrances, labels: HIPPOPOTAMUS]"
    status, _, err = run_yaml(config)
    assert status == 1
    assert "too few cells for the 12 letters" in err


@pytest.mark.parametrize("options", ["{}", "{word: A, count_by: 2}", "{word: ' '}", "{word: A, first: 2}"])
def test_bad_options_are_refused(run_yaml, options):
    assert run_yaml(f"pipeline: [generate, entrances, labels: {options}]").status == 2
