from collections import Counter

import numpy as np
import pytest

from mazepipe import Rng


def test_the_stream_is_splitmix64():
    published_outputs_for_seed_1234567 = [6457827717110365317, 3203168211198807973, 9817491932198370423]
    rng = Rng(1234567)
    assert [rng.random() for _ in range(3)] == [(value >> 11) / 2**53 for value in published_outputs_for_seed_1234567]


def test_large_ranges_are_not_biased():
    # Without redrawing, a third of these results would be twice as likely as the rest.
    rng = Rng(1)
    counts = Counter(rng.randrange(3 << 30) % 3 for _ in range(9000))
    assert all(2800 < count < 3200 for count in counts.values())


def test_shuffle_reaches_every_order_equally():
    rng, orders = Rng(2), Counter()
    for _ in range(6000):
        rng.shuffle(items := [1, 2, 3])
        orders[tuple(items)] += 1
    assert len(orders) == 6
    assert all(880 < count < 1120 for count in orders.values())


def test_numpy_integers_give_the_same_stream():
    plain, wrapped = Rng(-3), Rng(np.int64(-3))
    assert wrapped.randint(np.uint8(0), np.uint8(255)) == plain.randint(0, 255)
    assert wrapped.randrange(np.int64(2**32)) == plain.randrange(2**32)


def test_randint_includes_both_ends():
    rng = Rng(3)
    assert {rng.randint(-1, 1) for _ in range(100)} == {-1, 0, 1}


@pytest.mark.parametrize("stop", [0, -1, 2**32 + 1])
def test_an_impossible_range_is_refused(stop):
    with pytest.raises(ValueError, match="stop"):
        Rng(0).randrange(stop)
