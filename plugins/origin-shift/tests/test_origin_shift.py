from collections import Counter

import pytest
from mazepipe_origin_shift import OriginShift

import mazepipe
from mazepipe.testing import check_generator


@pytest.mark.parametrize("shifts", [None, 0, 25])
def test_it_keeps_the_contract(shifts):
    check_generator(OriginShift(shifts=shifts))


def test_all_192_mazes_of_three_by_three_are_equally_likely():
    config = {
        "seed": 1,
        "count": 192 * 30,
        "unique": False,
        "grid": {"width": 3, "height": 3},
        "pipeline": [{"generate": OriginShift()}],
    }
    counts = Counter(tuple(maze.passages()) for maze in mazepipe.Pipeline(config).mazes())
    assert len(counts) == 192
    chi_squared = sum((count - 30) ** 2 / 30 for count in counts.values())
    assert chi_squared < 257  # one fair sample in a thousand lies above this


def test_one_shift_moves_at_most_one_passage():
    before, after = (
        set(mazepipe.make(8, algorithm=OriginShift(shifts=shifts), seed=3).passages()) for shifts in (40, 41)
    )
    assert len(before - after) == len(after - before) <= 1
    assert before != set(mazepipe.make(8, algorithm=OriginShift(shifts=0), seed=3).passages())
