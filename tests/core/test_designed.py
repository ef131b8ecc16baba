from collections import Counter
from itertools import pairwise
from statistics import mean

import networkx as nx
import pytest
from support import GRIDS, document, graph_of, mazes, one_maze

from mazepipe import Pipeline, UnmetError

SQUARE = {"width": 30, "height": 30}


def designed(grid=SQUARE, count=5, **options):
    return mazes(grid, {"generate": {"algorithm": "designed", **options}}, "solve", count=count, unique=False)


def wrong_turns(maze):
    """Each as its place along the route, its first cell, and the steps to each of its cells."""
    graph = graph_of(document(maze))
    off_route = graph.subgraph(set(graph) - set(maze.solution))
    for place, cell in enumerate(maze.solution):
        for first in set(graph[cell]) & set(off_route):
            if max((steps := nx.shortest_path_length(off_route, first)).values()) >= 7:
                yield place, first, steps


@pytest.fixture(scope="module")
def experts():
    return [(maze, list(wrong_turns(maze))) for maze in designed(level="expert")]


def test_the_levels_do_not_overlap(experts):
    levels = [designed(level=level) for level in ("easy", "medium", "hard")] + [[maze for maze, _ in experts]]
    for easier, harder in pairwise(levels):
        assert max(maze.stats.wrong_turns for maze in easier) < min(maze.stats.wrong_turns for maze in harder)
        assert max(len(maze.solution) for maze in easier) < min(len(maze.solution) for maze in harder)
    assert min(len(turns) for _, turns in experts) >= 40


def test_the_route_visits_every_ninth_of_the_grid(experts):
    assert all(len({(cell // 300, cell % 30 // 10) for cell in maze.solution}) == 9 for maze, _ in experts)


def test_wrong_turns_lie_along_the_whole_route(experts):
    for maze, turns in experts:
        quarters = Counter(4 * place // len(maze.solution) for place, _, _ in turns)
        assert min(quarters[quarter] for quarter in range(4)) >= len(turns) / 10


def test_most_wrong_turns_head_for_the_goal_and_fork(experts):
    def to_goal(cell):
        return 58 - sum(divmod(cell, 30))

    heading, forking = [], []
    for maze, turns in experts:
        for place, first, steps in turns:
            heading.append(to_goal(first) < to_goal(maze.solution[place]))
            forking.append(any(len(maze.exits(cell)) > 2 for cell in steps))
    assert mean(heading) > 0.6
    assert mean(forking) > 0.6


def test_a_small_easy_maze_has_real_choices():
    small = designed({"width": 6, "height": 6}, 30, level="easy")
    assert min(len({place for place, _, _ in wrong_turns(maze)}) for maze in small) >= 2


@pytest.mark.parametrize("grid", GRIDS, ids=str)
def test_the_options_are_met_on_every_grid(grid):
    larger = {key: 2 * value if key in ("width", "height", "rings") else value for key, value in grid.items()}
    for maze in designed(larger, 2, route=0.35, wrong_turns=10):
        assert nx.is_tree(graph_of(document(maze)))
        assert len(maze.solution) / len(maze.grid.cells) == pytest.approx(0.35, rel=0.1)
        assert 9 <= len(list(wrong_turns(maze))) <= 11


@pytest.mark.parametrize("options", [{"route": 0.02}, {"wrong_turns": 99}, {"route": 0.8, "wrong_turns": 9}], ids=str)
def test_what_cannot_be_met_is_refused_with_values_that_can(options):
    grid = {"width": 12, "height": 12}
    with pytest.raises(UnmetError, match=r"12x12.*the nearest that it allows is") as refusal:
        designed(grid, 1, **options)
    assert refusal.value.exit_status == 1
    assert designed(grid, 1, **refusal.value.problems[0].fix)


def test_a_level_that_does_not_fit_is_noted(tmp_path):
    def notes(side):
        config = {"grid": {"width": side, "height": side}, "pipeline": [{"generate": "designed"}]}
        return list(Pipeline(config, seed=1).run(tmp_path).notes)

    assert (notes(20), ["no room for the level medium" in note for note in notes(4)]) == ([], [True])


@pytest.mark.parametrize("placement", ["corners", "opposite", "center"])
def test_the_ends_are_those_of_the_placement(placement):
    grid = {"kind": "polar", "rings": 6}
    (ours,), theirs = designed(grid, 1, placement=placement), one_maze(grid, "generate", {"entrances": placement})
    assert (ours.start, ours.goals, ours.openings) == (theirs.start, theirs.goals, theirs.openings)
