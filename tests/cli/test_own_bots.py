import json
import re
import sys

import pytest

from game.bots import BOTS, bot_choices, bot_seed, pick_bot
from game.bots.tactics import Veteran
from game.cli import workers
from game.records import read_record, verify
from game.ui.app import App
from game.ui.session.game_session import GameSession
from tests.cli.test_commands import ROOT, run
from tests.test_docs import blocks

IDLE = """\
from dataclasses import dataclass
from game.engine import commands as c
from game.engine.queries import default_command

@dataclass
class Idle:
    "Does the least."
    seed: int

    def choose(self, seat):
        print("seed", self.seed)
        return default_command(seat.pending)
"""
SIM = "sim", "standoff", "--rules", "1.0"


@pytest.fixture(autouse=True)
def nothing_stays_loaded(monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])
    shipped = dict(BOTS)
    yield
    BOTS.clear()
    BOTS.update(shipped)
    sys.modules.pop("idle_bot", None)


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """A package that declares the bot `Lazy`."""
    (tmp_path / "idle_bot.py").write_text(IDLE)
    (info := tmp_path / "idle_bot-1.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: idle-bot\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[blacktop.bots]\nLazy = idle_bot:Idle\n")
    monkeypatch.syspath_prepend(tmp_path)


@pytest.fixture
def opened(monkeypatch):
    """The sessions that `play` hands to the window."""
    sessions = []
    monkeypatch.setattr(App, "__init__", lambda _app, _size, session: sessions.append(session))
    monkeypatch.setattr(App, "run", lambda _app: None)
    return sessions


def written(path, text=IDLE):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    return path


def test_the_manual_s_bot_is_short_and_beats_the_ganger(tmp_path):
    source = blocks(ROOT / "docs" / "bots.md", "python")[0]
    assert len(source.splitlines()) <= 30
    bot = f"{written(tmp_path / 'greedy.py', source)}:Greedy"
    result = run(*SIM, "--games", 60, "--swap", "--jobs", 1, "--json", "--bots", f"{bot},ganger")
    wins = json.loads(result.stdout)["wins_by_bot"]
    assert wins[bot] >= 38  # an equal would win so many in 3 runs of 100


@pytest.mark.parametrize("folder", ["My Bots, Été", *([] if sys.platform == "win32" else ["C:\\Bots"])])
def test_a_file_keeps_its_path_and_plays_alike_in_other_processes(tmp_path, monkeypatch, folder):
    bot = f"{written(tmp_path / folder / 'Mine.PY', chr(0xFEFF) + IDLE)}:Idle"
    arguments = *SIM, "--games", 2, "--swap", "--json", "--bots", f"{bot}, Ganger"
    alone = run(*arguments, "--jobs", 1, "--record", tmp_path / "games")
    assert f"seed {bot_seed(1)}\n" in alone.stderr
    monkeypatch.setattr(workers, "START_METHOD", "spawn" if "," in folder else workers.START_METHOD)
    shared = json.loads(run(*arguments, "--jobs", 2).stdout)
    assert json.loads(alone.stdout) | {"seconds": 0} == shared | {"seconds": 0}
    assert shared["wins_by_bot"] == {bot: 0, "ganger": 2}
    assert verify(read_record(tmp_path / "games" / "standoff-2.jsonl")) is None


@pytest.mark.parametrize("name", ["LAZY", "idle_bot:Idle"])
def test_an_entry_point_or_a_module_plays(installed, name):
    result = run(*SIM, "--games", 1, "--json", "--bots", f"{name},ganger")
    assert json.loads(result.stdout)["wins"]["gangers"] == 1
    assert "seed" in result.stderr


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("return 1 / 0", r"failed: ZeroDivisionError: division by zero \(.*bad.py, line \d+\)"),
        ("raise SystemExit(0)", r"failed: it called exit\(0\)"),
        ("return None", "returned None, which is no command"),
        ("return c.Wait('nobody')", "played an illegal command, Wait.*nobody"),
        ("return c.Undo()", "played an illegal command.*cannot undo"),
        (
            "self.on = not self.on; return c.AlwaysStrikeBack(seat.pending.unit, self.on)",
            "makes no progress",
        ),
    ],
)
def test_a_bot_that_fails_ends_the_run_with_its_name_the_cause_and_the_record(tmp_path, body, cause):
    bad = (
        "class Bad(Idle):\n    on = False\n    def choose(self, seat):\n"
        f"        if seat.state()['turn'] < 2: return super().choose(seat)\n        {body}\n"
    )
    bot = f"{written(tmp_path / 'bad.py', IDLE + bad)}:Bad"
    result = run(*SIM, "--games", 2, "--jobs", 2 if "exit" in cause else 1, "--json", "--bots", bot)
    error = json.loads(result.stdout)["error"]
    assert result.exit_code == 1
    assert re.match(f"the bot '{re.escape(bot)}' {cause}", error)
    assert error in result.stderr
    assert read_record(tmp_path / error.rpartition("so far is ")[2]).open().state.turn == 2


@pytest.mark.parametrize(
    ("text", "name", "cause"),
    [
        (IDLE, "absent.py:Idle", "there is no file absent.py"),
        (IDLE, "bot.py", "give FILE.py:Class"),
        (IDLE, "bot.py:idle", "did you mean 'Idle'"),
        (IDLE, "absent:Idle", "No module named 'absent'"),
        (IDLE, "gangr", "did you mean 'ganger'"),
        ("class Idle: pass", "bot.py:Idle", r"a method choose\(seat\)"),
        ("class Idle(", "bot.py:Idle", "SyntaxError.*line 1"),
        ("raise SystemExit(0)", "bot.py:Idle", r"exit\(0\)"),
    ],
)
def test_a_bot_that_cannot_be_loaded_is_bad_input(tmp_path, monkeypatch, text, name, cause):
    monkeypatch.chdir(written(tmp_path / "bot.py", text).parent)
    for result in run(*SIM, "--bots", name), run("play", "standoff", "--bot", f"gangers={name}"):
        assert result.exit_code == 2
        assert re.search(cause, result.stderr)


def test_play_seats_each_bot_by_name(tmp_path, opened):
    bot = f"{written(tmp_path / 'a=b' / 'Mine.py')}:Idle"
    run("play", "race", "--bot", "all=Ganger", "--bot", f"Vipers={bot}", "--bot", "saints")
    (session,) = opened
    session.save()
    named = {"jackals": "ganger", "vipers": bot, "saints": "veteran", "dingoes": "ganger"}
    assert {side: one.bot for side, one in read_record(session.recorder.path).header.players.items()} == named
    assert session.bots["vipers"].name == bot
    run("play", session.recorder.path, "--bot", f"saints={bot}")
    assert {side: each.name for side, each in opened[1].bots.items()} == {"saints": bot}


def test_neither_a_record_nor_the_list_of_bots_loads_code(tmp_path, installed, opened):
    bot = f"{written(tmp_path / 'mine.py')}:Idle"
    run("play", "standoff", "--bot", "gangers=lazy", "--bot", f"edgerunners={bot}")
    opened[0].save()
    del BOTS["lazy"], BOTS[bot], sys.modules["idle_bot"]
    loaded = set(sys.modules)
    assert "lazy" in bot_choices()
    resumed = GameSession.resume(opened[0].recorder.path)
    assert run("replay", opened[0].recorder.path, "--verify").exit_code == 0
    assert [type(each) for each in resumed.bots.values()] == [Veteran, Veteran]
    assert not [name for name in set(sys.modules) - loaded if "_bot" in name]
    pick_bot("lazy")
    assert bot_choices()["lazy"] == "Does the least."
