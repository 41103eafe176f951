import json
import subprocess
import sys
from collections import Counter

import pytest

from game.content import load_scenario
from game.engine import Match
from game.engine.commands import Drive, GiveOrder, PlottedMove, Wait
from game.records.pace import Counts, counts_of, pace_and_action
from tests.cli.test_commands import run


def test_games_are_pooled_and_not_averaged():
    long = Counts(
        Counter(commands=90, turns=6, waiting=9, rams=3, first_turn_kills=1, won_by_objective=1),
        Counter({20: 1, 80: 4}),
        Counter(crash=1, mounted=2),
    )
    short = Counts(
        Counter(commands=10, turns=2, waiting=6, stunts=1, blows=4), Counter({0: 1, 60: 2}), Counter(melee=1)
    )
    assert pace_and_action([long, short]) == {
        "pace": {"commands_a_turn": 12.5, "commands_a_game": 50, "waiting_share": 0.15},
        "action": {
            "median_mph": 70,
            "slow_share": 0.25,
            "rams_a_game": 1.5,
            "stunts_a_game": 0.5,
            "steering_hazards_a_game": 0,
            "blows_a_game": 2,
            "kills": {"mounted": 2, "crash": 1, "melee": 1},
            "driving_kill_share": 0.25,
            "first_turn_kill_share": 0.25,
            "objective_share": 0.5,
        },
    }


def test_a_stunt_counts_whether_it_is_driven_or_plotted():
    match = Match.start(load_scenario("duel"), 1)
    given = {
        "falcon": Drive("falcon", manoeuvre="drift_left"),
        "mako": GiveOrder("mako", "route", moves=(PlottedMove(manoeuvre="drift_right"),)),
    }
    while given:
        asked = match.pending
        if asked.decision == "drive":
            match.play(given.pop(asked.unit, Drive(asked.unit)))
        else:
            match.play(Wait(asked.unit))
    counts = counts_of(match)
    assert counts.totals["stunts"] == 2
    assert counts.totals["commands"] - counts.totals["waiting"] == 2
    assert counts.speeds == {60: 4}


def test_a_firefight_has_rounds_for_turns_and_no_speed():
    told = run("sim", "standoff", "--games", 1, "--bots", "ganger").stdout
    summary = json.loads(run("sim", "standoff", "--games", 1, "--bots", "ganger", "--json").stdout)
    a_round = round(summary["decisions"] / summary["median_turns"], 1)
    assert f"Pace: {a_round:g} commands a turn and {summary['decisions']} a game" in told
    assert summary["action"]["median_mph"] is None
    assert "Speed" not in told


def test_the_figures_agree_with_a_count_made_from_the_records(shared, tmp_path):
    played = run(
        "sim", "roadblock", "--games", 2, "--bots", "ganger", "--record", tmp_path / "games", "--json"
    )
    summary = json.loads(played.stdout)
    command = [sys.executable, shared / "playstats.py", tmp_path / "games", "--json"]
    other = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["roadblock"]
    ours = summary["pace"] | summary["action"]
    assert (ours["kills"], ours["median_mph"]) == (other["kills"], other["mph_median"])
    for what in ("rams", "steering_hazards", "blows"):
        assert ours[f"{what}_a_game"] == other[f"{what}_game"]
    for share, percent in {
        "waiting_share": "idle_pct",
        "slow_share": "slow_pct",
        "driving_kill_share": "road_kill_pct",
        "first_turn_kill_share": "turn_1_kill_pct",
        "objective_share": "objective_end_pct",
    }.items():
        assert 100 * ours[share] == pytest.approx(other[percent], abs=0.6)
