"""What differs on Windows and in the bundle, as far as any system can show it."""

import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from game.bots.guest import cause_of
from game.cli import blacktop
from tests.cli.test_commands import ROOT, run


def test_a_pipe_gets_utf8_whatever_the_code_page(tmp_path):
    def piped(*words):
        variables = os.environ | {"PYTHONIOENCODING": "cp1252", "PYTHONPATH": str(ROOT)}
        command = [sys.executable, "-m", "game", *words]
        return subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True)

    made = piped("map", "new", "Łódź")
    assert Path(made.stdout.decode().strip()) == Path("Łódź/Łódź.tmx")
    assert (tmp_path / "Łódź/Łódź.tmx").is_file()
    missing = piped("replay", "Łódź.jsonl", "--json")
    assert json.loads(missing.stdout.decode("ascii"))["file"] == "Łódź.jsonl"
    assert "Łódź.jsonl" in missing.stderr.decode()


def test_a_reader_that_has_gone_is_no_news():
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "game", "--version"]
    result = subprocess.run(command, cwd=ROOT, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (result.returncode, result.stderr) == (1, b"")


@pytest.mark.parametrize(("system", "code"), [("win32", 1), ("linux", 2)])
def test_windows_calls_a_closed_pipe_an_invalid_argument(monkeypatch, capsys, system, code):
    def refuse(_text):
        raise OSError(errno.EINVAL, "Invalid argument")

    with monkeypatch.context() as patch:
        patch.setattr(sys.stdout, "write", refuse)
        patch.setattr("game.cli.terminal.sys.platform", system)
        with pytest.raises(SystemExit) as ended:
            blacktop(["--help"])
    assert (ended.value.code, "Invalid argument" in capsys.readouterr().err) == (code, code == 2)


def test_the_bundle_gives_tiled_commands_of_its_own(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", "/games/blacktop")
    run("map", "new", tmp_path / "a")
    commands = json.loads((tmp_path / "a/blacktop.tiled-project").read_bytes())["commands"]
    assert [(each["command"], each["arguments"]) for each in commands] == [
        ("/games/blacktop", "play %mapfile --reload"),
        ("/games/blacktop", "map check %mapfile"),
    ]


def test_a_bots_error_is_not_placed_in_the_bundles_own_modules(tmp_path):
    names = {}
    exec(compile("def pick(): raise IndexError('empty')", "random.py", "exec"), names)
    with pytest.raises(IndexError) as raised:
        exec(compile("\npick()", tmp_path / "mine.py", "exec"), names)
    assert cause_of(raised.value) == f"IndexError: empty ({tmp_path / 'mine.py'}, line 2)"
