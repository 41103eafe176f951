import json
from collections import Counter

import pytest
from msgspec.structs import replace

from game.bots import Seat
from game.engine import commands as c
from game.engine.combat.odds_table import OddsTable
from game.engine.events import Asked
from game.engine.match import Match
from game.engine.queries import Objective, default_command
from game.engine.scenario.model import Decoy
from game.errors import IllegalCommandError
from game.records.snapshot import snapshot
from tests.table import CATALOGUE, FAR_AWAY, blue, cm, hidden, red, scenario, wall

TRIALS = 400
SLACK = 0.075  # three standard errors of so many trials, at their widest


def seat_for(kind, *units, seed=1, catalogue=CATALOGUE, **more):
    """The red side's seat, when a kind of command is first on offer to it."""
    match = Match.start(replace(scenario(*units, **more), catalogue=catalogue), seed)
    while not (match.pending.side == "red" and any(isinstance(each, kind) for each in match.options())):
        match.play(default_command(match.pending))
    return Seat(match)


def outcomes(seat, *commands):
    for seed in range(TRIALS):
        after = seat
        for command in commands:
            after = after.after(command, seed)
        yield after.view(None)


def harm_rates(states, key):
    seen = Counter()
    for one in (state.characters[key] for state in states):
        seen.update(wound=int(one.damage > 0), down=int(one.is_down))
    return {name: pytest.approx(seen[name] / TRIALS, abs=SLACK) for name in ("wound", "down")}


def test_the_state_is_what_until_prints_with_the_objectives():
    goal = Objective("Gate", "red", wall(100, 40, 110, 60).shape)
    match = Match.start(scenario(red("a", "shave", 10), FAR_AWAY, objectives=(goal,)), 1)
    state, printed = Seat(match).state(), json.loads(json.dumps(snapshot(match)))
    assert {name: state[name] for name in printed} == printed
    (gate,) = state["objectives"]
    assert (gate["side"], gate["kind"], gate["progress"], gate["steps"]) == ("red", "reach", 0, 1)
    assert gate["zones"][0]["centre"] == [10500, 5000]


@pytest.mark.parametrize(
    ("profile", "command"),
    [
        ("shave", c.Fire("a", "b")),
        ("gunner", c.FullAuto("a", ("b",))),
        ("bomber", c.Throw("a", "frag", cm(18, 50))),
    ],
)
def test_the_odds_of_an_attack_are_how_often_it_works(profile, command):
    seat = seat_for(type(command), red("a", profile, 10), blue("b", "dummy", 18), FAR_AWAY)
    odds = seat.odds(command)
    assert odds["wound"] > 0.2
    assert {name: odds[name] for name in ("wound", "down")} == harm_rates(outcomes(seat, command), "b")


def test_the_odds_of_a_blow():
    """Two d8 differ in 56 ways. The attacker wins 28, and light armour stops the 7 that are won by 1."""
    seat = seat_for(c.Fight, red("a", "dummy", 10), blue("b", "vested", 11.7))
    odds = seat.odds(c.Fight("a", "b"))
    assert (odds["hit"], odds["struck"], odds["wound"], odds["down"]) == (0.5, 0.5, 21 / 56, 0)
    defending = seat.after(c.Fight("a", "b"), 1)
    assert defending.odds(c.Defend("b", strike_back=False)) == {"struck": 0.5}
    assert defending.odds(c.Defend("b", strike_back=True))["wound"] == 0.5


@pytest.mark.parametrize("blades", [False, True])
def test_a_charge_has_the_odds_of_its_blow(blades):
    catalogue = replace(CATALOGUE, figures=replace(CATALOGUE.figures, blades_roll_damage=blades))
    seat = seat_for(c.Charge, red("a", "fencer", 10), blue("b", "frail", 13), FAR_AWAY, catalogue=catalogue)
    odds, blow = seat.odds(c.Charge("a", "b")), (c.Charge("a", "b"), c.Defend("b", strike_back=False))
    assert odds["down"] > 0.2
    assert {name: odds[name] for name in ("wound", "down")} == harm_rates(outcomes(seat, *blow), "b")


def test_the_odds_of_suppression_are_those_of_the_odds_table():
    table = OddsTable(CATALOGUE, "gunner", "smg", "vested")
    state = table.table(2000, to_the_centre=True)
    match = Match(state.scenario, 1)
    match.state = replace(state, step="action", pending=Asked("attackers", "act", "attacker", 0))
    odds = Seat(match).odds(c.Suppress("attacker", state.piece("target").position))
    expected = table.chances("suppression", 2000).odds
    assert 0 < expected.down < expected.wound < expected.hit
    assert [odds[name] for name in ("hit", "wound", "down:target")] == [
        float(each) for each in (expected.hit, expected.wound, expected.down)
    ]


def test_the_odds_of_driving():
    seat = seat_for(c.Drive, red("a", "car", 30, mph=100), FAR_AWAY)
    assert seat.odds(c.Drive("a")) == {}
    turns = {each: seat.odds(each).get("lose_control", 0) for each in seat.offers(c.Drive) if each.steer}
    assert max(turns.values()) > 0
    assert all(seat.odds(each).keys() <= {"lose_control", "panic"} for each in turns)
    crashing = seat_for(c.Drive, red("a", "car", 30, mph=60), FAR_AWAY, obstacles=(wall(36, 0, 38, 100),))
    assert crashing.odds(c.Drive("a"))["collision"] == 1


def test_an_order_has_the_odds_of_its_first_shot_and_waiting_has_none():
    seat = seat_for(c.Fire, red("a", "shave", 10), blue("b", "dummy", 18))
    assert seat.odds(c.GiveOrder("a", "fire", "b")) == seat.odds(c.Fire("a", "b")) != {}
    assert seat.odds(c.Wait("a")) == {}
    for refused in (c.Fire("a", "nobody"), c.Undo(), "fire"):
        with pytest.raises(IllegalCommandError):
            seat.odds(refused)
        with pytest.raises(IllegalCommandError):
            seat.after(refused, 1)


def test_after_plays_on_through_the_other_side_s_decisions_to_the_end():
    first = seat = seat_for(c.Fire, red("a", "shave", 10), blue("b", "shave", 18), turn_limit=1)
    before, asked = first.state(), set()
    while seat.pending:
        asked.add(seat.pending.side)
        seat = seat.after(default_command(seat.pending), 5)
    assert (asked, seat.side, seat.options()) == ({"red", "blue"}, "red", [])
    assert seat.after(c.Wait("a"), 1).state()["ended"]["reason"] == "turn_limit"
    assert first.state() == before


def all_that_is_shown(seat):
    """Of a seat, and of the seats after each option and a few answers more."""
    shown = [seat.state()]
    for number, command in enumerate(seat.options()):
        shown += [command, seat.odds(command)]
        after = seat.after(command, number)
        for _ in range(2):
            shown.append(after.state())
            if after.pending:
                reveals = [each for each in after.options() if isinstance(each, c.Reveal)]
                after = after.after(reveals[0] if reveals else default_command(after.pending), number)
    return shown


@pytest.mark.parametrize(
    ("profile", "kind"), [("bomber", c.Throw), ("fixer", c.UseAbility), ("solo", c.Spot), ("car", c.Drive)]
)
def test_nothing_that_a_seat_shows_depends_on_what_is_under_a_marker(profile, kind):
    def seat_facing(under, at, decoy):
        mine = red("a", profile, 10, mph=40 if profile == "car" else 0)
        return seat_for(kind, mine, hidden(blue("b", under, *at)), decoys=(Decoy("blue", cm(*decoy)),))

    shown = all_that_is_shown(seat_facing("guard", (17, 50), (17, 55)))
    assert shown == all_that_is_shown(seat_facing("frail", (17, 55), (17, 50)))
    assert "Stranger" in str(shown)
    assert "Guard" not in str(shown)


def test_a_side_that_is_wholly_hidden_has_not_lost_and_sees_its_own():
    seat = seat_for(c.Reveal, hidden(red("a", "shave", 10)), hidden(blue("b", "guard", 30)))
    assert {key: one["name"] for key, one in seat.state()["hidden"].items()} == {"marker-a": "A"}
    after = seat.after(c.Reveal("marker-a"), 1).state()
    assert (after["characters"]["marker-a"]["name"], after["ended"]) == ("A", None)


def test_after_never_rolls_the_game_s_dice():
    units = red("a", "shave", 10), blue("b", "dummy", 18), FAR_AWAY
    seats = [seat_for(c.Fire, *units, seed=seed) for seed in range(8)]
    alike = [each for each in seats if each.commands == seats[0].commands]
    rolled = {
        tuple(each.after(c.Fire("a", "b"), seed).view(None).piece("b").damage for seed in range(20))
        for each in alike
    }
    assert len(alike) > 1
    assert len(rolled) == 1
    assert len(set(rolled.pop())) > 2
