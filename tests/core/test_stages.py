import math
import random
from itertools import combinations, pairwise

import networkx as nx
import pytest
from support import GRIDS, REGISTRY, document, graph_of, mazes, one_maze, render

from mazepipe import InputError, Maze

PLACEMENTS = ["corners", "opposite", "longest", "center", "random"]


def openings(maze):
    return [(opening["cell"], opening["side"]) for opening in document(maze)["openings"]]


@pytest.mark.parametrize(
    ("size", "placement", "expected"),
    [
        ((5, 4), "corners", [(0, "west"), (19, "east")]),
        ((1, 4), "corners", [(0, "west"), (3, "east")]),
        ((1, 1), "corners", [(0, "east"), (0, "west")]),
        ((5, 4), "opposite", [(2, "north"), (17, "south")]),
        ((5, 5), "center", [(2, "north")]),
        ((5, 4), {"start": [0, 0], "goal": [4, 3]}, [(0, "west"), (19, "east")]),
        ((5, 4), {"start": [2, 3], "goal": 5}, [(5, "west"), (17, "south")]),
        ((5, 4), {"start": [1, 1], "goals": [[2, 2], [3, 0]]}, [(3, "north")]),
    ],
)
def test_openings_lie_where_they_were_asked_for(size, placement, expected):
    assert openings(one_maze({"width": size[0], "height": size[1]}, "generate", {"entrances": placement})) == expected


def test_center_is_the_middle_cell():
    grids = [{"width": 5, "height": 5}, {"kind": "polar", "rings": 4}]
    assert [one_maze(grid, "generate", {"entrances": "center"}).goals for grid in grids] == [(12,), (0,)]


@pytest.mark.parametrize("placement", PLACEMENTS)
@pytest.mark.parametrize("grid", [*GRIDS, {"width": 2, "height": 1}, {"kind": "polar", "rings": 1}], ids=str)
def test_every_placement_gives_two_different_ends_and_opens_only_beside_them(placement, grid):
    for maze in mazes(grid, "generate", {"entrances": placement}, count=4, unique=False):
        ends = [maze.start] if placement == "center" else [maze.start, *maze.goals]
        assert maze.start not in maze.goals
        assert sorted(cell for cell, _ in openings(maze)) == sorted(ends)


@pytest.mark.parametrize("placement", PLACEMENTS)
@pytest.mark.parametrize("grid", [{"width": 21, "height": 21}, {"kind": "polar", "rings": 10}], ids=str)
def test_openings_never_face_a_hole(placement, grid):
    for maze in mazes(grid | {"mask": "ring"}, "generate", {"entrances": placement}, count=15):
        middle = (10.5, 10.5) if "width" in grid else (0, 0)
        assert all(math.dist(maze.grid.center(cell), middle) > 8 for cell, _ in maze.openings)


@pytest.mark.parametrize("grid", GRIDS, ids=str)
@pytest.mark.parametrize("braid", [0, 0.3, 1])
def test_longest_finds_the_farthest_pair_of_border_cells(grid, braid):
    for maze in mazes(grid, {"generate": "wilson"}, {"braid": braid}, {"entrances": "longest"}, "solve", count=8):
        steps = dict(nx.all_pairs_shortest_path_length(graph_of(document(maze))))
        border = {cell for cell, _ in maze.grid.border}
        assert maze.stats.solution_steps == max(steps[a][b] for a, b in combinations(border, 2))


def test_new_entrances_replace_the_old_ones_and_their_solution():
    maze = one_maze({"width": 5, "height": 4}, "generate", "entrances", "solve", {"entrances": "opposite"})
    assert (openings(maze), maze.solution) == ([(2, "north"), (17, "south")], None)


@pytest.mark.parametrize(
    ("start", "words"), [([9, 0], "outside"), (81, "outside"), ([-1, 0], "start"), ([0, 0], "blocked")]
)
def test_an_unusable_start_is_an_error(start, words):
    with pytest.raises(InputError, match=words):
        one_maze({"width": 9, "height": 9, "mask": "circle"}, "generate", {"entrances": {"start": start, "goal": 40}})


@pytest.mark.parametrize("fraction", [0, 0.25, 0.5, 1])
def test_braid_removes_that_fraction_of_the_dead_ends_and_no_passage(fraction):
    before, after = (one_maze({"width": 30, "height": 30}, "generate", *more) for more in ([], [{"braid": fraction}]))
    assert after.stats.dead_ends == pytest.approx(before.stats.dead_ends * (1 - fraction), abs=1.5 * (0 < fraction < 1))
    assert set(before.passages()) <= set(after.passages())


@pytest.mark.parametrize("grid", GRIDS, ids=str)
@pytest.mark.parametrize("braid", [0, 1])
def test_disconnect_parts_the_ends_and_the_document_says_so(grid, braid):
    stages = "generate", {"braid": braid}, "entrances", "disconnect", {"solve": {"allow_unsolvable": True}}
    for written in map(document, mazes(grid, *stages, count=5)):
        graph = graph_of(written)
        assert not nx.has_path(graph, written["start"], written["goals"][0])
        assert nx.number_connected_components(graph) == 2
        assert (written["solution"], written["stats"]["solvable"]) == (None, False)


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("share", [0.2, 0.5, 0.8])
def test_loops_are_counted_in_a_maze_of_many_parts(grid, share):
    room = one_maze(grid, {"generate": "room"})
    passages = list(room.passages())
    kept = random.Random(1).sample(passages, round(share * len(passages)))
    assert Maze.from_passages(room.grid, kept).stats.loops == len(nx.cycle_basis(nx.Graph(kept)))


def test_the_corridor_is_one_path_through_every_cell():
    maze = one_maze({"width": 5, "height": 4}, {"generate": "corridor"}, {"entrances": "longest"}, "solve")
    assert sorted(maze.solution) == list(range(20))


@pytest.mark.parametrize("grid", GRIDS, ids=str)
def test_counts_agree_with_networkx(grid):
    for written in map(document, mazes(grid, {"generate": "prim"}, {"braid": 0.4}, "entrances", "solve", count=4)):
        graph, route = graph_of(written), written["solution"]
        expected = {
            "solvable": True,
            "solution_steps": len(route) - 1,
            "dead_ends": sum(degree == 1 for _, degree in graph.degree),
            "junctions": sum(degree > 2 for _, degree in graph.degree),
            "loops": len(nx.cycle_basis(graph)),
            "decisions": sum(len(set(graph[cell]) - set(route[:step])) > 1 for step, cell in enumerate(route[:-1])),
        }
        assert {name: written["stats"][name] for name in expected} == expected


@pytest.mark.parametrize("grid", [GRIDS[0], GRIDS[1], GRIDS[5]], ids=str)
def test_turns_are_changes_of_direction(grid):
    maze = one_maze(grid)
    points = [maze.grid.center(cell) for cell in maze.solution]
    bends = [
        (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0])
        for a, b, c in zip(points, points[1:], points[2:], strict=False)
    ]
    assert maze.stats.solution_turns == sum(abs(bend) > 1e-6 for bend in bends)


def chain(*cells):
    return list(pairwise(cells))


@pytest.mark.parametrize(
    ("route", "branch", "expected"),
    [
        ((0, 1, 2, 3), (), 3),
        ((0, 1, 7, 8), (), 3 + 2 * 4),
        ((0, 1, 2, 3), (1, 7, 13, 19), 3),  # seen at a glance
        ((0, 1, 2, 3), (1, 7, 13, 19, 25), 3 + 2 * 4 * 1 / 4),  # leads away from the goal
        ((0, 1, 7), (0, 6, 12, 18, 24), 2 + 4 + 2 * 4 * 2 / 4),  # as promising as the right way
        ((6, 0, 1, 2, 8), (6, 7, 13, 19, 25), 4 + 2 * 4 + 2 * 4 * 3 / 4),  # more promising
        ((0, 1, 2, 3), (1, 7, 8, 2), 3 + 4 + 4),  # a loop, met twice
    ],
)
def test_difficulty_follows_the_documented_formula(route, branch, expected):
    grid = REGISTRY.grid("square", width=6, height=6)
    maze = Maze.from_passages(grid, chain(*route) + chain(*branch), start=route[0], goals=route[-1:], solution=route)
    assert (maze.stats.difficulty, maze.stats.difficulty_version) == (expected, 1)


@pytest.mark.parametrize("placement", ["corners", "opposite", "longest", "random"])
def test_on_a_tile_map_the_ends_lie_at_the_outer_wall(placement, tmp_path):
    (tmp_path / "level.csv").write_bytes(render(one_maze({"width": 7, "height": 7}), "csv"))
    for maze in mazes({}, {"load": tmp_path / "level.csv"}, {"entrances": placement}, "solve", count=9, unique=False):
        assert all({*divmod(cell, 15)} & {0, 1, 13, 14} for cell in (maze.start, *maze.goals))
