"""The switches by which `standard` and `book` differ from release 1.0."""

import pytest

from game.engine import commands as c
from game.engine import events as e
from game.engine.combat.zones import zone_crossings
from tests.table import FAR_AWAY, Game, blue, cm, one, only, reasons, red


def shot_at(mph, own_mph=0, **figures):
    units = red("a", "gun_car", 20), blue("b", "car", 50), FAR_AWAY
    game = Game(*units, figures={"speed_protects": True, **figures}).until("a-driver")
    return game.change("b", mph=mph).change("a", mph=own_mph)


def modifiers(game):
    return reasons(game.preview(c.Fire("a-driver", "b")).shot.roll.modifiers)


@pytest.mark.parametrize(("mph", "value"), [(1, -1), (40, -2), (41, -3), (100, -5), (120, -5)])
def test_each_speed_factor_makes_a_vehicle_harder_to_hit(mph, value):
    assert modifiers(shot_at(mph))["target's speed"] == value


def test_a_stopped_one_is_easier_and_a_mounted_gun_minds_its_own_speed_only_above_80():
    assert modifiers(shot_at(0))["target stopped"] == 2
    assert [modifiers(shot_at(20, own)).get("shooter moved") for own in (80, 81)] == [None, -1]


def test_a_stunt_protects_until_the_next_move():
    game = Game(red("a", "car", 20, mph=40), blue("b", "rifleman", 40, 60), figures={"after_a_stunt": -1})
    game.play(c.Drive("a", manoeuvre="drift_left"))
    assert reasons(game.until("b").preview(c.Fire("b", "a")).shot.roll.modifiers)["stunt"] == -1
    game.until("a", "drive").play(c.Drive("a"))
    assert "stunt" not in reasons(game.until("b").preview(c.Fire("b", "a")).shot.roll.modifiers)


def test_a_ram_bonus_falls_on_the_one_that_is_struck():
    game = Game(red("a", "car", 20, mph=80), blue("b", "car", 32, mph=20), figures={"ram_bonus": 2})
    (outcome,) = game.preview(c.Drive("a")).travel.crash.outcomes.values()
    assert (outcome.mine.rating, outcome.theirs.rating) == (3, 5)


@pytest.mark.parametrize(("switch", "damage"), [(False, 6 + 4 - 3), (True, 6 + 4 - 3 + 2 + 1)])
def test_a_blade_adds_a_die_for_each_class(switch, damage):
    game = Game(
        red("a", "fencer", 10), blue("b", "dummy", 11.7), figures={"blades_roll_damage": switch}
    ).until("a")
    game.play(c.Fight("a", "b"))
    events = game.play(c.Defend("b", False), 6, 3, 2, *([2, 1] if switch else []))
    assert one(e.Struck, events).damage == damage


@pytest.mark.parametrize(("switch", "bonus"), [(False, 0), (True, 4)])
def test_a_blade_holds_off_a_shot_with_its_own_roll(switch, bonus):
    game = Game(red("a", "shave", 10), blue("b", "fencer", 11.7), figures={"blades_hold_off_shots": switch})
    assert game.until("a").preview(c.Fire("a", "b")).struggle.against.bonus == bonus


@pytest.mark.parametrize("switch", [False, True])
def test_a_mounted_guns_suppression_can_count_as_mounted(switch):

    game = Game(
        red("a", "gunner", 10), blue("b", "car", 30), figures={"suppression_counts_as_mounted": switch}
    )
    assert only(e.Suppressed, game.until("a").play(c.Suppress("a", cm(30, 50))))
    state = game.change("a", mount=0).state
    (crossing,) = zone_crossings(state, game["b"], [cm(30, 50)] * 2)
    assert crossing.hit(state, game["b"]).mounted is switch
