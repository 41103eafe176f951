import subprocess
import sys

import pytest

pytest.importorskip("pettingzoo", reason="the extra `rl` is not installed")

from pettingzoo.test import api_test, seed_test

from game import aec
from game.content.shipped import shipped_maps
from game.engine import commands as c
from game.engine.scenario.model import Decoy
from game.errors import IllegalCommandError
from game.records import read_record, verify
from tests.cli.test_commands import ROOT
from tests.table import blue, cm, hidden, red, scenario
from tests.test_docs import blocks

# PettingZoo advises names such as player_0, and one array for an observation.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def duel():
    return aec.env(scenario(red("a", "shave", 10), blue("b", "shave", 18), turn_limit=2))


@pytest.mark.parametrize("name", shipped_maps())
def test_pettingzoo_s_own_tests_pass(name):
    loaded = aec.env(name).scenario
    api_test(aec.env(loaded), num_cycles=3)
    seed_test(lambda: aec.env(loaded), num_cycles=2)


def test_pettingzoo_s_test_passes_to_the_end_of_a_game():
    api_test(duel(), num_cycles=1000)


def test_the_manual_s_episode_is_a_record_that_verifies(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(blocks(ROOT / "docs" / "bots.md", "python")[-1], names)
    record = read_record(names["path"])
    assert verify(record) is None
    assert record.open().ended


def test_an_option_s_row_has_its_kind_target_and_odds_and_the_winner_is_rewarded():
    env, rewards, shots = duel(), {}, 0
    env.reset(seed=1)
    for agent in env.agent_iter():
        seen, rewards[agent], is_over, _, _ = env.last()
        if is_over:
            env.step(None)
            continue
        assert seen["action_mask"].sum() == len(env.options)
        wanted = [c.Fire("a", "b"), c.Wait(env.seat(agent).pending.unit), env.options[0]]
        action = env.options.index(next(each for each in wanted if each in env.options))
        if env.options[action] == wanted[0]:
            row = dict(zip(aec.OPTION_COLUMNS, seen["observation"]["options"][action], strict=True))
            target = env.unit_ids[round(row["target"] * env.max_units) - 1]
            assert (row["kind=fire"], row["kind=wait"], target) == (1, 0, "b")
            assert row["hit"] == pytest.approx(env.seat(agent).odds(wanted[0])["hit"])
            shots += 1
        env.step(action)
    assert shots
    assert rewards == {"red": 1, "blue": -1}


def test_an_agent_can_neither_concede_nor_keep_a_decision_open():
    env = aec.env("alley")
    env.reset(seed=1)
    while env.seat(env.agent_selection).pending.decision == "fast_draw":
        env.step(0)
    seat, steps = env.seat(env.agent_selection), 0
    while env.seat(seat.side).question == seat.question and steps < 20:
        assert not any(isinstance(each, c.Concede) for each in env.options)
        toggles = [each for each in env.options if isinstance(each, c.FastDraw | c.AskAlways)]
        env.step(env.options.index(toggles[0]) if toggles else 0)
        steps += 1
    assert steps == 9


def test_a_masked_action_is_refused():
    env = duel()
    env.reset(seed=1)
    for action in (-1, len(env.options), None):
        with pytest.raises(IllegalCommandError, match="masked"):
            env.step(action)


def test_an_agent_sees_under_its_own_markers_only():
    def seen(agent, under, decoy):
        units = red("a", "shave", 10), hidden(blue("b", "guard", 30, under))
        env = aec.env(scenario(*units, decoys=(Decoy("blue", cm(30, decoy)),)))
        env.reset(seed=1)
        return {name: rows.tolist() for name, rows in env.observe(agent)["observation"].items()}

    assert seen("red", 50, 60) == seen("red", 60, 50)
    assert seen("blue", 50, 60) != seen("blue", 60, 50)


def test_it_renders_the_table():
    env = aec.env("standoff", render_mode="rgb_array")
    env.reset(seed=1)
    frame = env.render()
    assert (frame.shape, frame.dtype.name) == ((540, 960, 3), "uint8")
    assert frame.std() > 10


def test_the_plain_install_is_told_what_is_missing():
    code = "import sys; sys.modules['pettingzoo'] = None; import game.cli, game.aec"
    result = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert "pip install 'blacktop[rl]'" in result.stderr
