"""Called shots, blind fire, shotguns, grenades, and handling what one carries."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from game.engine import commands as c
from game.engine import events as e
from game.engine.scenario.model import Find
from game.rules.armour import stopping_power
from tests.table import FAR_AWAY, Game, blue, building, cm, one, only, reasons, red, wall

FIRE = c.Fire("a", "b")
HEAD, TORSO, ARM = 1, 3, 5


def duel(shooter, gap=5, target="dummy", *others, **more):
    return Game(red("a", shooter, 10), blue("b", target, 11.6 + gap), *others, FAR_AWAY, **more).until("a")


def shot_modifiers(game):
    return reasons(game.until("a").preview(FIRE).shot.roll.modifiers)


@pytest.mark.parametrize("location", ["head", "torso", "right_arm", "left_arm", "right_leg", "left_leg"])
def test_fault_a_called_shot_landing_elsewhere(location):
    events = duel("shave", target="vested").play(c.Fire("a", "b", location=location), 5, 1, 1)
    struck = one(e.Struck, events)
    assert reasons(one(e.Shot, events).modifiers)["called shot"] == -3
    assert (struck.location, struck.location_roll) == (location, None)
    assert struck.damage == {"head": 5, "torso": 0}.get(location, 1)  # armour counts for called shots too


def test_what_cannot_be_called():
    duel("gunner").refuses(c.Fire("a", "b", True, "head"), "single bullet")
    duel("shave", 9, "car").refuses(c.Fire("a", "b", location="head"), "is a vehicle")


def test_fault_armour_layers_summed():
    # Flak 20 and leather 4 make 22. As a sum, of 24, they would stop these 23 points.
    assert one(e.Wounded, duel("rifleman", target="guard").play(FIRE, 4, 6, 6, 6, 4, 1, TORSO)).damage == 1


def test_a_piercing_round_halves_sp():
    assert one(e.Wounded, duel("sniper", target="guard").play(FIRE, 3, 6, 6, 1, 1, TORSO)).damage == 14 - 11


def test_fault_a_bonus_of_0_taken_as_missing():
    # No specialism, and a class of +2 that the lack of aim cancels: the 4 must stand as a 4, with margin 0.
    game = duel("twitchy")
    assert game.preview(FIRE).shot.roll.bonus == 0
    assert game.preview(FIRE).chance == 5 / 8
    events = game.play(FIRE, 4, 1, 1, HEAD)
    assert one(e.Shot, events).hit
    assert one(e.Wounded, events).damage == 5


@pytest.mark.parametrize("location", [HEAD, TORSO])
def test_full_cover_is_shot_through_blind_and_shields_every_location(location):
    game = duel("shave", obstacles=[wall(14, 40, 14.5, 60, "full", "wood")])
    game.refuses(c.Aim("a", "b"), "cannot be aimed at")
    game.refuses(c.Fire("a", "b", location="head"), "no location can be called")
    events = game.play(FIRE, 5, 2, 2, location)
    assert reasons(one(e.Shot, events).modifiers) == {
        "Handgun": 2,
        "medium weapon": 2,
        "unaimed": -2,
        "blind fire": -3,
    }
    assert one(e.Wounded, events).damage == 2 + 2 + 3 - 5


def test_a_wall_that_no_round_could_pass_gives_nobody_a_reason_to_be_asked():
    game = Game(red("a", "shave", 10), blue("b", "dummy", 16), obstacles=[wall(14, 40, 14.5, 60)])
    assert not [each for each in only(e.Asked, game.until_turn(2).events) if each.decision == "act"]


@pytest.mark.parametrize(("gap", "dice"), [(6, 4), (12, 3), (20, 2)])
def test_a_shotgun_loses_a_die_with_each_band(gap, dice):
    game = duel("hunter", gap)
    game.play(c.Aim("a", "b"))
    assert len(one(e.Struck, game.until("a").play(FIRE, 8)).faces) == dice


def test_a_shotgun_s_pattern_is_as_wide_as_its_band_and_catches_anyone():
    # At long range it is 3 m, or 4 cm, wide: 2 cm to each side, and a base's edge is 0.8 from its centre.
    inside, outside = red("inside", "dummy", 31, 52.7), blue("outside", "dummy", 31, 47.1)
    game = duel("hunter", 20, "dummy", inside, outside)
    game.play(c.Aim("a", "b"))
    events = game.until("a").play(FIRE, 8, 1, 1, TORSO, 1, 2, TORSO)
    assert [(each.unit, each.damage) for each in only(e.Wounded, events)] == [("b", 3), ("inside", 3)]


def test_prone_is_minus_one_and_getting_up_takes_2_cm_of_a_move():
    game = duel("shave", target="shave")
    game.until("b").play(c.ChangeStance("b", True))
    assert shot_modifiers(game)["target prone"] == -1
    game.until("b", "walk").refuses(c.Walk("b", cm(22.7, 50)), "can move 6.0 cm")
    game.play(c.Walk("b", cm(20, 50)))
    assert "target prone" not in shot_modifiers(game)


@pytest.mark.parametrize(("face", "edge"), [(1, None), (2, 1)])
def test_an_edge_takes_a_test_of_a_fitting_specialism_and_lasts_one_attack(face, edge):
    game = duel("shave")
    game.play(c.SeekEdge("a"), face)
    assert reasons(one(e.Shot, game.until("a").play(FIRE, 1, 1)).modifiers).get("edge") == edge
    assert "edge" not in shot_modifiers(game)
    duel("twitchy").refuses(c.SeekEdge("a"), "no specialism")


def test_fast_draw_is_a_standing_choice_read_at_upkeep():
    game = Game(red("a", "drawing", 10), blue("b", "dummy", 15), dice=())
    game.play(c.FastDraw("a", False))
    game.until("a").play(c.FastDraw("a", True))
    assert "Fast Draw" not in shot_modifiers(game)
    for turn in (2, 3):
        assert shot_modifiers(game.until_turn(turn))["Fast Draw"] == -2
    game.refuses(c.FastDraw("b", True), "not one of the red")


def test_cyberware_sees_in_the_dark_armours_and_arms():
    game = duel("borg", 0.1, light="dim")
    assert "dim light" not in shot_modifiers(game)
    assert [stopping_power(game["a"], each) for each in ("torso", "left_leg")] == [14, 4]
    assert reasons(game.preview(c.Fight("a", "b")).attack.modifiers) == {"Sword": 2}
    game.refuses(c.Drop("a", melee=True), "no melee weapon")


def test_changing_guns_takes_an_action_and_each_keeps_its_rounds():
    game = duel("gunner")
    game.play(c.Fire("a", "b", burst=True), 1, 1)
    game.until("a").play(c.ChangeGun("a"))
    assert one(e.Shot, game.until("a").play(FIRE, 1, 1)).weapon == "Pistol"
    assert game.now == (1, 4)
    assert (game["a"].gun.rounds, game["a"].spare_guns[0].rounds) == (11, 37)
    game.until("a").refuses(c.ChangeGun("a", 1), "has 1 spare")


def test_dropping_is_free_and_anyone_may_pick_the_weapon_up():
    game = duel("fencer", 9, "dummy", red("friend", "dummy", 10, 52))
    assert not only(e.Acted, game.play(c.Drop("a")) + game.play(c.Drop("a", melee=True)))
    assert game.asked == ("a", "act")
    for item in ("weapon-1", "weapon-2"):
        game.woken("friend").play(c.PickUp("friend", item))
    assert (game["friend"].gun.name, game["friend"].melee_weapon.name, game.state.loose) == (
        "Pistol",
        "Sword",
        {},
    )


def test_the_fallen_drop_what_they_hold():
    game = duel("shave", target="fencer")
    game.play(FIRE, 2, 6, 6, HEAD)
    assert [(each.weapon.name, each.position) for each in game.state.loose.values()] == [
        ("Pistol", cm(16.6, 50)),
        ("Sword", cm(16.6, 50)),
    ]


def test_nothing_is_picked_up_through_a_wall():
    game = Game(
        red("a", "dummy", 10),
        FAR_AWAY,
        finds=(Find("pistol", cm(12, 50)),),
        obstacles=[wall(11, 45, 11.3, 55)],
    )
    game.woken("a").refuses(c.PickUp("a", "weapon-1"), "Pistol is not within reach")


def throw(grenade, *faces, others=(), **more):
    """From 20 cm, which is long range: d8 + 3 against 10."""
    game = duel("bomber", 19.2, "shave", *others, **more)
    return game, game.play(c.Throw("a", grenade, game["b"].position), *faces)


def test_a_grenade_catches_all_within_5_m_and_is_spent():
    near, beyond = red("near", "dummy", 30.8, 57.4), blue("beyond", "dummy", 30.8, 42.5)  # 5 m is 6.66 cm
    game, events = throw("frag", 7, 1, 1, TORSO, 1, 2, TORSO, others=(near, beyond))
    thrown = one(e.Thrown, events)
    assert (thrown.needed, thrown.rolled.total, thrown.hit) == (10, 10, True)
    assert [(each.unit, each.damage) for each in only(e.Wounded, events)] == [("b", 2), ("near", 3)]
    assert game["a"].grenades.count("frag") == 1


@pytest.mark.parametrize(
    ("hour", "metres", "end"), [(3, 6, (38.8, 50)), (12, 3, (30.8, 46)), (9, 9, (18.8, 50))]
)
def test_a_miss_scatters_a_d10_of_metres(hour, metres, end):
    _, events = throw("smoke", 6, hour, metres)
    assert one(e.Exploded, events).at == cm(*end)


def test_a_scatter_stops_at_a_wall_and_the_wall_takes_its_points_off_the_blast():
    behind = blue("behind", "dummy", 36, 50)
    _, events = throw(
        "frag",
        6,
        3,
        10,
        1,
        1,
        TORSO,
        4,
        4,
        HEAD,
        others=(behind,),
        obstacles=[wall(34, 40, 34.5, 60, "full", "wood")],
    )
    assert 3360 <= one(e.Exploded, events).at[0] < 3400
    assert only(e.Wounded, events)[-1] == e.Wounded("behind", 3, "head")


def test_a_blast_reaches_neither_through_a_building_nor_onto_it():
    others = blue("behind", "dummy", 37, 50), blue("above", "dummy", 34, 50)
    _, events = throw("frag", 7, 1, 1, TORSO, others=others, obstacles=[building(32, 40, 36, 60)])
    assert [each.unit for each in only(e.Struck, events)] == ["b"]


def test_an_incendiary_burns_for_three_turns():
    game, _ = throw("fire", 7, 1, TORSO)
    game.until_turn(5)
    assert [each.cause for each in only(e.Struck, game.events)] == ["blast", "fire", "fire"]


def test_a_stun_grenade_is_saved_against_at_minus_five():
    game, events = throw("stun", 7, 6)
    assert one(e.Tested, events).rolled.total == 1
    assert (one(e.Stunned, events).unit, game["b"].damage) == ("b", 0)


@pytest.mark.parametrize(("grenade", "reason", "turns"), [("dazzle", "blind fire", 4), ("smoke", "smoke", 1)])
def test_dazzle_and_smoke_cost_three_for_their_time(grenade, reason, turns):
    game, _ = throw(grenade, 7)
    for turn, penalty in ((turns, -3), (turns + 2, None)):
        shot = game.until_turn(turn).until("b").preview(c.Aim("b", "a")).shot
        assert reasons(shot.roll.modifiers).get(reason) == penalty


@pytest.mark.parametrize(("grenade", "reason", "turn"), [("dazzle", "blind fire", 5), ("smoke", "smoke", 2)])
def test_dazzle_and_smoke_last_through_the_phase_in_which_they_began(grenade, reason, turn):
    game, _ = throw(grenade, 7)
    game.until_turn(turn)
    for phase, penalty in ((1, -3), (2, None)):
        shot = game.until("b").preview(c.Aim("b", "a")).shot
        assert (game.now, reasons(shot.roll.modifiers).get(reason)) == ((turn, phase), penalty)
        game.default_command()


def test_throwing_is_firing_as_far_as_fighting_goes():
    game, _ = throw("smoke", 7)
    assert game["a"].fired
    game.until("a").refuses(c.Throw("a", "smoke", cm(20, 50)), "has no 'smoke'")
    game.refuses(c.Throw("a", "frag", cm(72, 50)), "too far to throw")


def test_a_rocket_explodes_on_its_target_or_wherever_it_comes_down():
    near = blue("near", "dummy", 21.6, 54)
    events = duel("rocketeer", 10, "dummy", near).play(FIRE, 4, 1, 1, 1, TORSO, 6, 1, 1, 1, TORSO)
    assert [(each.unit, each.cause, each.damage) for each in only(e.Struck, events)] == [
        ("b", "shot", 4),
        ("near", "blast", 3),
    ]
    events = duel("rocketeer", 10, "dummy", near).play(FIRE, 2, 6, 6, 1, 1, 1, TORSO)
    assert [each.unit for each in only(e.Struck, events)] == ["near"]


def test_a_passenger_may_change_guns():
    game = Game(red("a", "car", 10, driver="gunner"), FAR_AWAY).woken("a-driver")
    game.play(c.ChangeGun("a-driver"))
    assert (game["a-driver"].gun.name, [gun.name for gun in game["a-driver"].spare_guns]) == (
        "Pistol",
        ["SMG"],
    )


def test_the_odds_of_linked_guns_count_both_rounds():
    game = duel("gambler", target="frail")
    game.change("a", gun=replace(game["a"].gun, weapon=replace(game["a"].gun.weapon, linked=2)))
    # A d8 - 1 against 4 hits on 5 to 8, with a margin of 0 to 3. Two d6 and the margin must reach 5 Hits.
    ways = sum(margin + a + b >= 5 for margin in range(4) for a in range(1, 7) for b in range(1, 7))
    assert game.preview(FIRE).odds()[0].kill == Fraction(ways, 8 * 36)
