import os
import pty
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import psutil
import pytest
from distributed import LocalCluster
from support import MAZEPIPE

import mazepipe
from mazepipe.engine import cluster as cluster_module
from mazepipe.engine.job import Job
from mazepipe.extension.registry import Origin

PLUGIN = """
import mazepipe

class Comb(mazepipe.Generator):
    name = "comb"

    def carve(self, grid, rng):
        for cell in grid.cells[1:]:
            yield cell, rng.choice([other for other in grid.neighbors(cell) if other < cell])

@mazepipe.hookimpl
def mazepipe_register(registry):
    registry.add(Comb)
"""
# Only 192 mazes of 3x3 exist, so many attempts are repeats, and `require` turns down many more.
CONFIG = """
seed: 0
count: 100
grid: {width: 3, height: 3}
pipeline:
  - generate: wilson
  - entrances: random
  - solve
  - require: {solution_steps: {min: 4}}
  - render: "{set}/{index}.svg"
sets:
  - tiny
  - {name: plugged, count: 20, grid: {width: 6, height: 6}, pipeline: [generate: comb, render: "{set}/{index}.json"]}
collect: [jsonl, stats, npz]
"""
ENDLESS = "seed: 1\ncount: 5000000\npipeline: [generate, entrances, solve]\ncollect: [jsonl]"


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A config and a plugin file, and what one process makes of them."""
    monkeypatch.chdir(tmp_path)
    Path("comb.py").write_text(PLUGIN)
    Path("c.yaml").write_text(CONFIG)
    pipeline().run("one")
    return contents("one")


def pipeline():
    return mazepipe.Pipeline("c.yaml", registry=mazepipe.load_plugins(["comb.py"]))


def test_forked_workers_give_the_same_bytes_and_no_progress_bar_in_a_log(project):
    command = [*MAZEPIPE, "--plugin", "comb.py", "run", "c.yaml", "--jobs", "2", "--out-dir", "two"]
    result = subprocess.run(command, capture_output=True, check=True)
    assert contents("two") == project
    assert len({line.partition(b'"passages"')[2] for line in project[Path("mazes.jsonl")].splitlines()}) == 120
    assert not {*b"\r\x1b"} & {*result.stderr}


def test_spawned_workers_give_the_same_bytes(project):
    finished = threading.Event()
    threading.Thread(target=finished.wait).start()  # with another thread alive, forking would be unsafe
    try:
        pipeline().run("two", jobs=2)
    finally:
        finished.set()
    assert contents("two") == project


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@pytest.mark.parametrize(
    ("victim", "number", "status", "words"),
    [
        ("worker", signal.SIGKILL, 3, "a worker process was killed"),
        ("group", signal.SIGINT, 130, "interrupted"),
        ("main", signal.SIGTERM, 143, ""),
        ("main", signal.SIGKILL, -9, ""),
    ],
)
def test_a_signal_leaves_no_process_and_the_earlier_file_whole(tmp_path, victim, number, status, words):
    (tmp_path / "c.yaml").write_text(ENDLESS)
    (tmp_path / "mazes.jsonl").write_text("earlier")
    command = [*MAZEPIPE, "run", "c.yaml", "--jobs", "2", "--out-dir", "."]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True, start_new_session=True) as run:
        try:
            main = psutil.Process(run.pid)
            workers = wait_until(lambda: len(main.children()) == 2 and main.children())
            wait_until(lambda: all(worker.cpu_times().user > 0.1 for worker in workers))
            os.kill({"worker": workers[0].pid, "group": -run.pid, "main": run.pid}[victim], number)
            errors = run.communicate(timeout=60)[1]
            wait_until(lambda: all(map(is_gone, workers)))
        finally:
            run.kill()
    assert run.returncode == status
    assert words in errors
    assert "Traceback" not in errors
    if status == -signal.SIGKILL:  # the one signal that leaves no chance to tidy up
        for temporary in tmp_path.glob(".mazepipe-*.tmp"):
            temporary.unlink()
    assert contents(tmp_path) == {Path("c.yaml"): ENDLESS.encode(), Path("mazes.jsonl"): b"earlier"}


def test_a_terminal_shows_a_progress_bar(tmp_path):
    (tmp_path / "c.yaml").write_text(ENDLESS)
    screen, terminal = pty.openpty()
    environment = os.environ | {"TERM": "xterm"}
    with subprocess.Popen([*MAZEPIPE, "run", "c.yaml"], cwd=tmp_path, stderr=terminal, env=environment) as run:
        os.close(terminal)
        shown = b""
        try:
            run_for = threading.Timer(60, run.kill)
            run_for.start()
            while b"5000000" not in shown:
                shown += os.read(screen, 1000)
        finally:
            run_for.cancel()
            run.kill()
            os.close(screen)
    assert b"mazes" in shown or "━".encode() in shown


@pytest.fixture(scope="module")
def cluster():
    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        processes=True,
        protocol="tcp",
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        worker_dashboard_address="127.0.0.1:0",
    ) as running:
        yield running


def test_a_cluster_gives_the_same_bytes(project, cluster, cli):
    outcome = cli("--plugin", "comb.py", "run", "c.yaml", "--out-dir", "far", "--scheduler", cluster.scheduler_address)
    assert outcome.status == 0, outcome.err
    assert contents("far") == project


def test_a_worker_that_lacks_a_plugin_is_a_clear_error(project, cluster, monkeypatch):
    real = Job.of
    monkeypatch.setattr(Job, "of", lambda *given: replace(real(*given), packages=(Origin("mazepipe-caves", "2.0"),)))
    with pytest.raises(mazepipe.MazepipeError, match=r"uses mazepipe-caves 2\.0, but a worker lacks it"):
        pipeline().run("far", scheduler=cluster.scheduler_address)


def test_a_worker_with_another_version_is_a_clear_error(project, cluster, monkeypatch):
    monkeypatch.setattr(cluster_module, "VERSION", "0.1")
    with pytest.raises(mazepipe.MazepipeError, match=f"uses mazepipe 0.1, but .* has version {mazepipe.__version__}"):
        pipeline().run("far", scheduler=cluster.scheduler_address)


def test_a_cluster_that_loses_a_worker_still_gives_the_same_bytes(project, cluster):
    def kill_one_early(what, done, total):
        if done == 1:
            os.kill(next(iter(cluster.workers.values())).pid, signal.SIGKILL)

    pipeline().run("far", scheduler=cluster.scheduler_address, progress=kill_one_early)
    assert contents("far") == project


def test_a_cluster_with_no_workers_left_ends_the_run(project, cluster, monkeypatch):
    monkeypatch.setattr(cluster_module, "PATIENCE_SECONDS", 2)

    def close_all_early(what, done, total):
        if done == 1:
            cluster.scale(0)
            wait_until(lambda: not cluster.scheduler.workers)

    Path("c.yaml").write_text(ENDLESS)
    with pytest.raises(mazepipe.MazepipeError, match="no worker"):
        pipeline().run("far", scheduler=cluster.scheduler_address, progress=close_all_early)


def test_without_the_extra_the_scheduler_flag_says_what_to_install(run_yaml, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    outcome = run_yaml("pipeline: [generate]", "--scheduler", "tcp://127.0.0.1:1")
    assert outcome.status == 2
    assert "[cluster]" in outcome.err
