"""What the bots that play to win must be seen to do."""

from functools import cache

import pytest
from msgspec.structs import replace

from game.board.shapes import boxes_meet
from game.board.terrain import Ladder
from game.bots import BOTS, Seat, play_out
from game.content import load_scenario
from game.content.shipped import shipped_maps
from game.engine import Match
from game.engine import events as e
from game.engine.core.options import default_command
from game.engine.scenario.model import Decoy, Item, Objective
from tests.table import FAR_AWAY, blue, building, cm, door, hidden, only, red, scenario, wall

BOTH = pytest.mark.parametrize("bot", ["ganger", "veteran"])
shipped = cache(load_scenario)


def against_idlers(bot, *units, seed=1, **more):
    match, player = Match.start(scenario(*units, **more), seed), BOTS[bot](seed)
    while match.pending:
        match.play(
            player.choose(Seat(match)) if match.pending.side == "red" else default_command(match.pending)
        )
    return match, [event for step in match.steps for event in step.events]


def goal(*edges, **more):
    return (Objective("Goal", "red", wall(*edges).shape, **more),)


@BOTH
def test_it_finds_the_way_round_a_building_through_a_door_and_up_a_ladder(bot):
    walls = [
        building(14, 40, 24, 58),
        wall(30, 0, 30.5, 47),
        wall(30, 52, 30.5, 100),
        building(38, 40, 52, 60),
    ]
    more = {"doors": (door(30, 47, 52),), "ladders": (Ladder(wall(37, 49.5, 39, 50.5).shape),)}
    match, _ = against_idlers(
        bot, red("a", "sprinter", 10), FAR_AWAY, obstacles=walls, objectives=goal(46, 48, 50, 52), **more
    )
    assert match.ended.reason == "objective"


def test_the_veteran_brakes_for_a_corner_and_takes_it_with_no_crash():
    walls = [wall(0, 0, 130, 10), wall(0, 30, 100, 100), wall(122, 10, 130, 100)]
    match, events = against_idlers(
        "veteran",
        red("car", "car", 10, 20, mph=120),
        FAR_AWAY,
        obstacles=walls,
        objectives=goal(100, 88, 122, 96),
    )
    assert (match.ended.reason, only((e.Crashed, e.ControlLost), events)) == ("objective", [])
    assert min(each.mph for each in only(e.SpeedChanged, events)) <= 70


@BOTH
def test_it_backs_away_from_a_wall(bot):
    walls = [wall(55, 30, 57, 70)]
    match, events = against_idlers(
        bot, red("car", "car", 50), FAR_AWAY, obstacles=walls, objectives=goal(30, 10, 50, 24), turn_limit=12
    )
    assert (only(e.MovedOff, events)[0].reverse, match.ended.reason) == (True, "objective")


@BOTH
def test_it_fetches_an_item_and_takes_the_car_home(bot):
    units = red("a", "sprinter", 10), replace(red("van", "van", 24, 56), crew=()), FAR_AWAY
    objectives, items = goal(130, 40, 140, 70, kind="carry", item="case"), (Item("case", "Case", cm(16, 48)),)
    match, events = against_idlers(bot, *units, objectives=objectives, items=items)
    assert (match.ended.reason, only(e.Seated, events)[0].unit) == ("objective", "a")


@BOTH
def test_it_reloads_and_fires_again(bot):
    _, events = against_idlers(
        bot, red("a", "gambler", 10), blue("b", "tough", 14), blue("c", "dummy", 10, 60)
    )
    kinds = [type(each) for each in events if isinstance(each, e.Shot) or getattr(each, "done", False)]
    assert kinds[:3] == [e.Shot, e.Reloaded, e.Shot]


def test_the_veteran_takes_cover_and_the_ganger_does_not():
    def first_move(bot):
        units = red("a", "shave", 10), blue("b", "rifleman", 30), blue("c", "rifleman", 30, 53)
        match = Match.start(scenario(*units, obstacles=[wall(15, 52, 16, 58, "low")]), 1, {0: 8, 1: 2, 2: 1})
        return BOTS[bot](1).choose(match)

    x, y = first_move("veteran").to
    assert boxes_meet((x, y, x, y), (*cm(13, 52), *cm(15, 58)))
    assert not 5200 < getattr(first_move("ganger"), "to", (0, 0))[1] < 5800


def test_the_veteran_shunts_a_bike_but_does_not_meet_a_car_head_on():
    def rams(profile, x, heading, mph):
        units = red("car", "gun_car", 20, mph=60), blue("b", profile, x, heading=heading, mph=mph), FAR_AWAY
        _, events = against_idlers("veteran", *units, turn_limit=1)
        return [(each.unit, each.kind) for each in only(e.Crashed, events)]

    assert rams("bike", 32, 0, 20)[0] == ("car", "shunt")
    assert ("car", "head_on") not in rams("car", 60, 12, 60)


@BOTH
def test_it_cannot_tell_a_decoy_from_a_hidden_enemy_or_see_the_dice(bot):
    def opening(real, decoy, seed):
        units = red("a", "bomber", 10), hidden(blue("b", "wired", *real))
        match = Match.start(scenario(*units, decoys=(Decoy("blue", cm(*decoy)),)), seed, {0: 5})
        while match.rolls == 1:
            match.play(
                BOTS[bot](7).choose(Seat(match))
                if match.pending.side == "red"
                else default_command(match.pending)
            )
        return [step.command for step in match.steps]

    assert opening((30, 46), (32, 55), 1) == opening((32, 55), (30, 46), 2)
    seat = Seat(Match.start(scenario(red("a", "sprinter", 10), FAR_AWAY), 1))
    with pytest.raises(PermissionError):
        seat.view("blue")


@pytest.mark.parametrize("name", [name for name in shipped_maps() if name != "gridlock"])
def test_they_play_each_scenario_out_and_alike_whatever_they_have_seen_before(name):
    def game(table):
        match = Match.start(table, 1)
        bots = {side: BOTS[("veteran", "ganger")[number % 2]](1) for number, side in enumerate(table.sides)}
        for _ in play_out(match, bots):
            pass
        return match

    first = game(shipped(name))
    assert first.steps == game(shipped(name)).steps
    assert any(isinstance(event, e.Shot) for step in first.steps for event in step.events)


def test_the_index_finds_what_a_look_at_every_unit_would():
    match, bot = Match.start(shipped("gridlock"), 1), BOTS["random"](1)
    while match.pending and match.commands < 150:
        match.play(bot.choose(match))
    state = match.state
    for unit in state.units:
        area = (*(each - 900 for each in unit.position), *(each + 1700 for each in unit.position))
        assert state.units_in(area) == [each for each in state.units if boxes_meet(each.base.bounds, area)]
    assert len(match.scenario.units) >= 100
