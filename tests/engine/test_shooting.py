from fractions import Fraction

import pytest

from game.engine import commands as c
from game.engine import events as e
from game.errors import IllegalCommandError
from tests.table import FAR_AWAY, Game, blue, building, cm, one, only, reasons, red, wall

FIRE, AIM = c.Fire("a", "b"), c.Aim("a", "b")
HEAD, TORSO, RIGHT_ARM, LEFT_LEG = 1, 3, 5, 10


def duel(gap=5, target="dummy", *others, shooter="shave", **more):
    """Shave fires d8 + 2 for Handgun + 2 for a medium weapon - 2 unaimed, for 2d6+3. Listed range: 25 cm."""
    return Game(red("a", shooter, 10), blue("b", target, 11.6 + gap), *others, FAR_AWAY, **more).until("a")


@pytest.mark.parametrize(
    ("gap", "band", "needed"),
    [
        (2, "point_blank", 2),
        (2.01, "close", 4),
        (6.25, "close", 4),
        (6.26, "medium", 7),
        (12.5, "medium", 7),
        (12.51, "long", 10),
        (25, "long", 10),
        (25.01, "extreme", 14),
        (50, "extreme", 14),
    ],
)
def test_range_bands(gap, band, needed):
    shot = duel(gap).preview(AIM).shot
    assert (shot.band, shot.needed) == (band, needed)


def test_beyond_twice_the_listed_range_there_is_no_shot():
    with pytest.raises(IllegalCommandError, match="out of range"):
        duel(50.01, "dummy", blue("near", "dummy", 10, 55)).play(FIRE)


def test_a_shot_names_its_modifiers_and_only_specialisms_of_the_attribute_rolled():
    game = duel(10)
    assert game.preview(FIRE).chance == Fraction(4, 8)
    shot = one(e.Shot, game.play(FIRE, 4))
    assert reasons(shot.modifiers) == {"Handgun": 2, "medium weapon": 2, "unaimed": -2}
    assert (shot.die, shot.roll, shot.needed, shot.hit) == (8, 4, 7, False)
    assert game["a"].gun.rounds == 11
    assert one(e.Shot, game.until("a").play(FIRE, 5)).hit


def test_an_impossible_shot_is_refused_with_what_would_help():
    with pytest.raises(IllegalCommandError, match="it takes 14, at best 10; aim or get closer"):
        duel(30).play(FIRE)
    game = duel(30, "dummy", blue("near", "dummy", 10, 55), shooter="gambler")
    with pytest.raises(IllegalCommandError, match="at best 7; get closer"):
        game.play(FIRE)


def test_aiming_adds_one_an_action_up_to_three_and_firing_spends_it():
    game = duel(10)
    for bonus in (1, 2, 3):
        game.play(AIM)
        assert reasons(game.until("a").preview(FIRE).shot.roll.modifiers) == {
            "Handgun": 2,
            "medium weapon": 2,
            "aim": bonus,
        }
    with pytest.raises(IllegalCommandError, match="cannot aim any better"):
        game.play(AIM)
    game.play(FIRE, 1, 1)
    assert game.until("a").preview(FIRE).shot.roll.bonus == 2


@pytest.mark.parametrize("cause", ["moving", "a wound", "another target"])
def test_aim_is_lost(cause):
    game = duel(5, "shave", blue("other", "dummy", 10, 55))
    game.play(AIM)
    if cause == "moving":
        game.until("a", "walk").play(c.Walk("a", cm(9.5, 50)))
    elif cause == "a wound":
        game.until("b").play(c.Fire("b", "a"), 2, 1, 1, TORSO, 6)
    else:
        game.until("a").play(c.Aim("a", "other"))
    modifiers = reasons(game.until("a").preview(FIRE).shot.roll.modifiers)
    assert "aim" not in modifiers
    assert "unaimed" not in modifiers  # it has still aimed since its last shot


@pytest.mark.parametrize(
    ("target", "mph", "expected"),
    [
        ("car", 0, {"target is a car": 2}),
        ("bike", 40, {"target is a bike": 1, "target moved": -1}),
        ("car", 41, {"target is a car": 2, "target moved": -2}),
        ("car", 81, {"target is a car": 2, "target moved": -3}),
    ],
)
def test_size_speed_and_light(target, mph, expected):
    game = Game(red("a", "shave", 20), blue("b", target, 15, 55, mph=mph), light="dim").until("a")
    usual = {"Handgun": 2, "medium weapon": 2, "unaimed": -2, "dim light": -2}
    assert reasons(game.preview(FIRE).shot.roll.modifiers) == usual | expected


def test_having_moved_counts_for_the_rest_of_the_turn_only():
    game = duel().until("a", "walk")
    game.play(c.Walk("a", cm(11, 50)))
    assert reasons(game.until("a").preview(FIRE).shot.roll.modifiers)["shooter moved"] == -1
    assert "shooter moved" not in reasons(game.until_turn(2).until("a").preview(FIRE).shot.roll.modifiers)


def test_encumbrance_costs_one_on_action_rolls():
    assert reasons(duel(shooter="guard").preview(FIRE).shot.roll.modifiers)["encumbrance"] == -1


@pytest.mark.parametrize(
    ("face", "location"),
    list(
        enumerate(["head", *["torso"] * 3, "right_arm", "left_arm", *["right_leg"] * 2, *["left_leg"] * 2], 1)
    ),
)
def test_damage_is_the_dice_plus_the_margin_at_a_rolled_location(face, location):
    # 3 + 2 beats 4 by 1; 1 + 2 + 3 + 1 = 7.
    assert one(e.Wounded, duel().play(FIRE, 3, 1, 2, face)) == e.Wounded("b", 7, location)


@pytest.mark.parametrize(("face", "sp"), [(HEAD, 0), (RIGHT_ARM, 4), (TORSO, 14)])
def test_sp_counts_where_it_is_worn(face, sp):
    # Kevlar 10 under leather 4 is 6 apart, so adds 4.
    assert one(e.Wounded, duel(5, "vested").play(FIRE, 4, 6, 6, face)).damage == 17 - sp


def test_armour_can_stop_a_hit_altogether():
    events = duel(5, "guard").play(FIRE, 8, 6, 6, TORSO)
    assert reasons(one(e.Struck, events).modifiers)["SP"] == -22  # 20 and 4 are 16 apart: + 2
    assert not only(e.Wounded, events)


def test_at_point_blank_the_damage_dice_are_at_their_maximum():
    assert one(e.Wounded, duel(1).play(FIRE, 2, TORSO)).damage == 15 + 2


@pytest.mark.parametrize(("face", "damage"), [(HEAD, 7), (RIGHT_ARM, 7), (TORSO, 2), (LEFT_LEG, 2)])
def test_low_cover_costs_two_to_hit_and_shields_torso_and_legs(face, damage):
    game = duel(obstacles=[wall(14.5, 48, 15, 52, "low", "wood")])
    events = game.play(FIRE, 4, 2, 2, face)
    assert reasons(one(e.Shot, events).modifiers)["cover"] == -2
    assert one(e.Wounded, events).damage == damage


def test_a_car_is_low_cover():
    game = duel(8, "dummy", red("van", "car", 16.5, heading=6))
    assert reasons(one(e.Struck, game.play(FIRE, 8, 6, 6, TORSO)).modifiers)["car body"] == -10


def test_a_building_allows_no_shot():
    game = duel(5, "dummy", blue("near", "dummy", 10, 55), obstacles=[building(14, 45, 15, 55)])
    with pytest.raises(IllegalCommandError, match="out of sight"):
        game.play(FIRE)


@pytest.mark.parametrize(
    ("face", "result"),
    list(enumerate([*["miss"] * 4, "drop", "misfire", "jam", "self_wound", "stray", "stray"], 1)),
)
def test_a_natural_one_fumbles_even_where_it_would_hit(face, result):
    game = duel(1)
    assert game.preview(FIRE).chance == Fraction(7, 8)
    events = game.play(FIRE, 1, face)
    assert not one(e.Shot, events).hit
    assert one(e.Fumbled, events).result == result
    assert (game["a"].gun or game.state.loose["weapon-1"].weapon).rounds == (
        12 if result == "misfire" else 11
    )
    assert game["b"].damage == 0


@pytest.mark.parametrize(("face", "remedy"), [(5, c.PickUp("a", "weapon-1")), (7, c.Unjam("a"))])
def test_a_dropped_or_jammed_gun_takes_an_action_to_recover(face, remedy):
    game = duel()
    game.play(FIRE, 1, face)
    with pytest.raises(IllegalCommandError, match=r"no gun in hand|jammed"):
        game.until("a").play(FIRE)
    assert remedy in game.options()
    game.play(remedy)
    assert FIRE in game.until("a").options()
    assert game.now == (1, 3)


def test_a_dropped_gun_stays_where_it_fell():
    game = duel()
    game.play(FIRE, 1, 5)
    game.until("a", "walk").play(c.Walk("a", cm(4, 50)))
    game.until("a", "walk").play(c.Wake("a"))
    with pytest.raises(IllegalCommandError, match="within reach"):
        game.until("a").play(c.PickUp("a"))


def test_a_fumble_can_wound_the_shooter_lightly():
    assert one(e.Wounded, duel().play(FIRE, 1, 8, 3, LEFT_LEG)) == e.Wounded("a", 3, "left_leg")


def test_a_stray_hits_whoever_is_nearest_the_line_of_any_side():
    game = duel(10, "dummy", blue("foe", "dummy", 15, 54), red("friend", "dummy", 15, 47))
    assert one(e.Wounded, game.play(FIRE, 1, 9, 1, 1, TORSO)) == e.Wounded("friend", 5, "torso")


def test_a_stray_misses_when_nobody_is_near():
    assert not only(e.Struck, duel(10, "dummy", red("friend", "dummy", 15, 45)).play(FIRE, 1, 9))


def test_reloading_takes_six_actions_that_need_not_be_consecutive():
    game = duel(shooter="gambler")
    game.play(FIRE, 2)
    with pytest.raises(IllegalCommandError, match="empty"):
        game.until("a").play(FIRE)
    for action in range(6):
        assert FIRE not in game.options()
        game.play(c.Reload("a"))
        if action == 2:
            game.until("a").play(c.Wait("a"))
        game.until("a")
    assert (game["a"].gun.rounds, game.now) == (1, (2, 3))
    with pytest.raises(IllegalCommandError, match="full"):
        game.play(c.Reload("a"))


def test_six_shots_a_turn_and_no_more():
    game = duel(20)
    while game.until("a").state.turn == 1:
        game.play(FIRE, 2)
    assert len(only(e.Shot, game.events)) == 6
