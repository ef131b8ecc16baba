from itertools import count

import mazepipe_timing
import pytest

import mazepipe
from mazepipe.testing import check_collector

CONFIG = {"seed": 1, "count": 4, "pipeline": ["generate", "entrances", "solve"], "collect": [{"timings": "times.txt"}]}


def rows(folder):
    return [line.split() for line in (folder / "times.txt").read_text().splitlines()]


def test_the_collector_keeps_the_contract():
    check_collector(mazepipe_timing.Timings)


def test_each_stage_gets_its_own_total(tmp_path, monkeypatch):
    ticks = (tick * tick / 1000 for tick in count())  # a clock by which the nth call takes 4n + 1 ms
    monkeypatch.setattr(mazepipe_timing, "perf_counter", ticks.__next__)
    mazepipe.Pipeline(CONFIG).run(tmp_path)
    assert rows(tmp_path) == [
        ["1", "generate", "76.0", "ms", "28%"],
        ["2", "entrances", "92.0", "ms", "33%"],
        ["3", "solve", "108.0", "ms", "39%"],
    ]


@pytest.mark.parametrize("jobs", [1, 2])
def test_times_come_back_from_workers_and_are_no_drift(tmp_path, jobs):
    mazepipe.Pipeline(CONFIG).run(tmp_path, jobs=jobs)
    assert [row[1] for row in rows(tmp_path)] == ["generate", "entrances", "solve"]
    assert not mazepipe.Pipeline(CONFIG).check(tmp_path).drift


def test_the_wrapper_leaves_the_maze_as_it_was():
    assert mazepipe.make(seed=1) == mazepipe.make(seed=1, registry=mazepipe.load_plugins(installed=False))
