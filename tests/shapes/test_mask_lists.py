"""A list of masks gives each maze of a set the next one."""

import pytest
from support import mazes, one_maze

from mazepipe import InputError

MASKS = ["heart", {"shape": "ring"}, {"text": "HI"}]


def test_the_masks_of_a_list_take_turns():
    alone = [one_maze({"mask": mask}).grid for mask in MASKS]
    assert len(set(alone)) == 3
    assert [maze.grid for maze in mazes({"mask": MASKS}, "generate", count=7)] == (alone * 3)[:7]


def test_a_list_grows_like_a_single_mask():
    grown = mazes({"width": 20, "height": 20, "mask": MASKS[:2]}, "generate", count=4, grow={"width": 3, "height": 3})
    assert grown[3].grid == one_maze({"width": 29, "height": 29, "mask": "ring"}).grid


@pytest.mark.parametrize(
    ("masks", "words"),
    [
        (["heart", "haert"], r"mask\[1\].*did you mean heart"),
        (["heart", {"image": "gone.png"}], "gone.png"),
        ([], "empty"),
    ],
)
def test_a_fault_in_any_mask_of_a_list_is_found_before_the_run(masks, words):
    with pytest.raises(InputError, match=words):
        mazes({"mask": masks}, "generate", count=2)
