"""A failing machine gives a clear message or a quiet end, and leaves earlier files whole."""

import json
import os
import resource
import signal
import subprocess
from pathlib import Path

import pytest
from forking import cap_memory, finished, started
from support import MAZEPIPE

STALLING = """
import os, signal, time
import mazepipe

class Stall(mazepipe.Collector):
    name = "stall"
    signal_number: int
    seconds: int = 60

    def collect(self, records, output):
        output.write("pages/deep/1.svg", "")
        with output.open(self.path) as file:
            file.write(b"half" * 100_000)
            os.kill(os.getpid(), self.signal_number)
            time.sleep(self.seconds)

@mazepipe.hookimpl
def mazepipe_register(registry):
    registry.add(Stall)
"""


@pytest.fixture
def start(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("out").mkdir()
    Path("out/a.json").write_text("earlier")

    def invoke(config, *flags, before=None):
        Path("c.yaml").write_text(config)
        return finished(*flags, "run", "c.yaml", "--out-dir", "out", before=before)

    return invoke


def folder():
    return {path.name: path.read_text() for path in Path("out").iterdir()}


@pytest.mark.parametrize(
    "config", ["pipeline: [generate, render: a.json]", "pipeline: [generate]\ncollect: [jsonl: a.json]"]
)
def test_a_disk_that_takes_no_more(start, config):
    status, errors = start(config, before=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)))
    assert (status, folder()) == (3, {"a.json": "earlier"})
    assert "cannot write" in errors
    assert "File too large" in errors


@pytest.mark.parametrize("count", [1, 2])
def test_running_out_of_memory_blames_no_plugin(start, count):
    Path("c.yaml").write_text(f"seed: 1\ncount: {count}\ngrid: {{width: 7000, height: 7000}}\npipeline: [generate]")
    outcome = finished("run", "c.yaml", "--jobs", count, before=lambda: cap_memory(120_000_000))
    assert outcome == (3, "error: out of memory\n")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_standard_output_on_a_full_disk():
    with Path("/dev/full").open("w") as full:
        result = subprocess.run([*MAZEPIPE, "make"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert result.returncode == 3
    assert result.stderr.splitlines() == ["error: cannot write to standard output: No space left on device"]


def test_a_read_only_folder(start):
    Path("out").chmod(0o555)
    as_a_plain_user = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    Path("c.yaml").write_text("pipeline: [generate, render: a.json]")
    command = [*as_a_plain_user, *MAZEPIPE, "run", "c.yaml", "--out-dir", "out"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, folder()) == (3, {"a.json": "earlier"})
    assert "cannot write out/a.json: Permission denied" in result.stderr


@pytest.mark.parametrize("arguments", [["make", "--size", "400"], ["schema"], ["list"]])
def test_a_closed_pipe_is_a_quiet_end(arguments):
    with subprocess.Popen([*MAZEPIPE, *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        run.stdout.close()
        assert (run.stderr.read(), run.wait()) == (b"", 141)


@pytest.mark.parametrize(("number", "status"), [(signal.SIGTERM, 143), (signal.SIGINT, 130), (signal.SIGHUP, 129)])
def test_a_signal_in_mid_write_leaves_no_file_and_no_folder(start, number, status):
    Path("stall.py").write_text(STALLING)
    config = f"pipeline: [generate]\ncollect: [stats, stall: {{path: a.json, signal_number: {number:d}}}]"
    assert (start(config, "--plugin", "stall.py")[0], folder()) == (status, {"a.json": "earlier"})


def test_under_nohup_a_hangup_is_ignored(start):
    Path("stall.py").write_text(STALLING)
    config = f"pipeline: [generate]\ncollect: [stall: {{path: a.json, signal_number: {signal.SIGHUP:d}, seconds: 0}}]"
    assert start(config, "--plugin", "stall.py", before=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))[0] == 0


def test_a_failing_stage_writes_none_of_that_mazes_files(start):
    status, _ = start("pipeline: [generate, entrances, render: a.json, disconnect, solve]")
    assert (status, folder()) == (1, {"a.json": "earlier"})


def test_two_runs_into_one_folder_leave_only_whole_files(start):
    Path("c.yaml").write_text("count: 300\npipeline: [generate, render: '{index}.json']\ncollect: [jsonl]")
    with started("run", "c.yaml", "--seed", 1) as first, started("run", "c.yaml", "--seed", 2) as second:
        assert (first.finish()[0], second.finish()[0]) == (0, 0)
    out = Path("out/c")
    assert len(list(out.iterdir())) == 301
    assert all(json.loads(path.read_text())["cells"] == 400 for path in out.glob("*.json"))
    seeds = [json.loads(line)["provenance"]["seed"] for line in (out / "mazes.jsonl").read_text().splitlines()]
    assert seeds in ([1] * 300, [2] * 300)


@pytest.mark.parametrize(
    "rest",
    [
        "pipeline: [generate, render: ../x.json]",
        "pipeline: [generate, render: a/../../x.json]",
        "pipeline: [generate, render: '..\\x.json']",
        "pipeline: [generate, render: 'C:x.json']",
        "pipeline: [generate, render: ABSOLUTE/x.json]",
        "pipeline: [generate, render: link/x.json]",
        "pipeline: [generate, render: link/new/x.json]",
        "pipeline: [generate]\ncollect: [jsonl: ../x.json]",
        "pipeline: [generate]\ncollect: [jsonl: link/x.json]",
        "sets: ['..']\npipeline: [generate, render: '{set}/x.json']",
        "sets: ['../b']\npipeline: [generate, render: '{set}/x.json']",
    ],
)
def test_nothing_leads_a_write_out_of_the_output_folder(run_yaml, tmp_path, rest):
    Path("out").mkdir()
    Path("out/link").symlink_to(tmp_path)
    assert run_yaml(rest.replace("ABSOLUTE", str(tmp_path))).status == 2
    assert sorted(os.listdir()) == ["c.yaml", "out"]


def test_a_linked_file_is_replaced_and_its_target_left_alone(run_yaml, tmp_path):
    Path("out").mkdir()
    Path("precious").write_text("mine")
    Path("out/a.json").symlink_to(tmp_path / "precious")
    assert run_yaml("pipeline: [generate, render: a.json]").status == 0
    assert (Path("precious").read_text(), Path("out/a.json").is_symlink()) == ("mine", False)


@pytest.mark.parametrize(
    "config",
    [
        "pipeline: [load: mine.png, render: mine.png]",
        "pipeline: [load: link.png, render: mine.png]",
        "grid: {mask: {image: mine.png}}\npipeline: [generate, render: mine.png]",
        "pipeline: [load: mine.png]\ncollect: [jsonl: mine.png]",
        "pipeline: [generate, render: {path: c.yaml, format: json}]",
    ],
)
def test_a_run_never_replaces_a_file_that_it_reads(cli, config):
    cli("make", "--seed", 1, "-o", "mine.png")
    Path("link.png").symlink_to("mine.png")
    Path("c.yaml").write_text(config)
    before = {path: path.read_bytes() for path in Path().iterdir()}
    outcome = cli("run", "c.yaml", "--out-dir", ".")
    assert outcome.status == 2
    assert "would replace a file that this run reads" in outcome.err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
    assert cli("run", "c.yaml").status == 0


@pytest.mark.parametrize("output", ["mine.png", "./mine.png", "link.png"])
def test_solve_never_replaces_the_file_that_it_solves(cli, output):
    cli("make", "-o", "mine.png")
    Path("link.png").symlink_to("mine.png")
    before = Path("mine.png").read_bytes()
    assert cli("solve", "mine.png", "-o", output).status == 2
    assert Path("mine.png").read_bytes() == before
