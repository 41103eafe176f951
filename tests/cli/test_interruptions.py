"""A command that is stopped, or whose output fails, ends with one line and leaves no process behind."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from game.cli import workers
from tests.cli.test_commands import ROOT, run

linux = pytest.mark.skipif(sys.platform != "linux", reason="it uses /proc and /dev/full")


def twice_ctrl_c(parent, _children):
    for _ in range(2):
        os.killpg(parent, signal.SIGINT)


@linux
@pytest.mark.parametrize(
    ("stop", "code", "line"),
    [
        (twice_ctrl_c, 1, "interrupted"),
        (lambda parent, _: os.kill(parent, signal.SIGTERM), 143, "terminated"),
        (lambda parent, _: os.kill(parent, signal.SIGKILL), -9, None),
        (lambda _, children: os.kill(children[0], signal.SIGKILL), 1, "died"),
    ],
)
def test_a_stopped_sim_leaves_no_process(tmp_path, stop, code, line):
    command = [sys.executable, "-m", "game", "sim", "alley", "--games", "99999", "--jobs", "2"]
    with subprocess.Popen(
        [*command, "--record", tmp_path],
        cwd=ROOT,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as sim:
        try:
            while not any(tmp_path.glob("*.jsonl")) and sim.poll() is None:
                time.sleep(0.02)
            children = Path(f"/proc/{sim.pid}/task/{sim.pid}/children").read_text().split()
            stop(sim.pid, [*map(int, children)])
            said = sim.communicate(timeout=20)[1]  # the pipe closes only when every worker has gone too
        finally:
            with suppress(ProcessLookupError):
                os.killpg(sim.pid, signal.SIGKILL)
    assert (sim.returncode, [line in each for each in said.splitlines()]) == (code, [True] if line else [])


def test_spawned_workers_play_the_same_games(monkeypatch):
    monkeypatch.setattr(workers, "START_METHOD", "spawn")
    alone, shared = (
        json.loads(run("sim", "alley", "--games", 3, "--jobs", n, "--json").stdout) for n in (1, 2)
    )
    assert alone | {"seconds": 0} == shared | {"seconds": 0}


def test_a_workers_complaint_reaches_the_user(tmp_path):
    (tmp_path / "file").touch()
    result = run("sim", "alley", "--jobs", 2, "--record", tmp_path / "file")
    assert (result.exit_code, "cannot write the record" in result.stderr) == (2, True)


@linux
def test_full_output_is_one_line():
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "game", "--version"]
        result = subprocess.run(command, cwd=ROOT, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (result.returncode, result.stderr.count("\n"), "No space left" in result.stderr) == (2, 1, True)


def test_names_cannot_steer_the_terminal_and_json_keeps_them(tmp_path):
    name = "a\x1b]0;x\x07\x9b\u202eb"
    (tmp_path / "a.toml").write_text(f"[profiles.solo]\nname = {json.dumps(name)}\n")
    assert run("odds", "--range", 9, "--catalogue", tmp_path / "a.toml").stdout.startswith("a?]0;x???b, ")
    result = run("replay", name, "--json")
    assert (json.loads(result.stdout)["file"], "a?]0;x???b" in result.stderr) == (name, True)


@pytest.mark.parametrize("value", ["nan", "inf", "-1", "1e99", "9" * 5000], ids=lambda value: value[:5])
@pytest.mark.parametrize(
    "words",
    [
        *(f"sim alley --{name}" for name in ("games", "seed", "jobs", "rules")),
        *(f"odds --{name}" for name in ("range", "aim", "rounds")),
        *(f"play alley --{name}" for name in ("seed", "size")),
        *(f"replay . --{name}" for name in ("until", "size")),
    ],
)
def test_a_wild_number_is_bad_input(words, value, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = run(*words.split(), value)
    assert (result.exit_code, words.split()[-1] in result.stderr) == (2, True)
