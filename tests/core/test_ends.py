"""Ends as datasets want them: anywhere, far apart, behind a closed border, or half given."""

import networkx as nx
import pytest
from support import GRIDS, document, graph_of, mazes, one_maze

import mazepipe

GRID = {"width": 7, "height": 6}


def steps_between_ends(maze):
    return min(nx.shortest_path_length(graph_of(document(maze)), maze.start, goal) for goal in maze.goals)


@pytest.mark.parametrize("grid", GRIDS)
def test_inside_ends_are_far_enough_apart_and_open_nothing(grid):
    made = mazes(grid, "generate", "braid", {"entrances": {"placement": "inside", "min_steps": 12}}, count=12)
    assert min(map(steps_between_ends, made)) >= 12
    assert not any(maze.openings for maze in made)
    assert len({maze.start for maze in made}) > 6
    assert any(not maze.grid.border_sides(maze.start) for maze in made)


def test_inside_finds_the_one_pair_that_is_far_enough():
    entrances = {"entrances": {"placement": "inside", "min_steps": 199}}
    [maze] = mazes({"width": 200, "height": 1}, "generate", entrances, max_attempts=1)
    assert {maze.start, *maze.goals} == {0, 199}


def test_steps_that_cannot_be_had_are_explained():
    with pytest.raises(mazepipe.InputError, match="min_steps: no route in 42 cells has 42 steps"):
        one_maze(GRID, "generate", {"entrances": {"placement": "inside", "min_steps": 42}})
    with pytest.raises(mazepipe.UnmetError, match="no ends were found 12 steps apart; the nearest were 11"):
        mazes(GRID, {"generate": "room"}, {"entrances": {"placement": "inside", "min_steps": 12}}, max_attempts=5)


@pytest.mark.parametrize("options", [{}, {"placement": "longest"}, {"start": 0, "goal": 6}, {"goal": 6}])
def test_open_false_keeps_the_ends_and_closes_the_border(options):
    opened, closed = (one_maze(GRID, "generate", {"entrances": options | {"open": each}}) for each in (True, False))
    assert (len(opened.openings), closed.openings) == (2, ())
    assert (closed.start, closed.goals) == (opened.start, opened.goals)


@pytest.mark.parametrize("placement", ["corners", "opposite", "center", "random", "longest", "apart", "inside"])
@pytest.mark.parametrize("cell", [0, 17, 41])
def test_one_end_is_given_and_the_placement_chooses_another(placement, cell):
    for given, chosen in (("start", "goal"), ("goal", "start")):
        maze = one_maze(GRID, "generate", {"entrances": {"placement": placement, given: cell}}, "solve")
        ends = {"start": maze.start, "goal": maze.goals[0]}
        assert ends[given] == cell != ends[chosen]


def test_the_chosen_end_follows_its_placement():
    def with_start(**options):
        return one_maze(GRID, "generate", {"entrances": {"start": [3, 2], **options}})

    assert with_start().goals == (41,)
    assert steps_between_ends(with_start(placement="inside", min_steps=15)) >= 15
    maze = with_start(placement="longest")
    steps = nx.single_source_shortest_path_length(graph_of(document(maze)), 17)
    assert steps[maze.goals[0]] == max(steps[cell] for cell in range(42) if cell % 7 in (0, 6) or not 7 <= cell < 35)
