"""Bursts, full auto and suppression. The gunner fires d8 + 2 - 2 unaimed, for 2d6+3; listed range 100 cm."""

import pytest

from game.engine import commands as c
from game.engine import events as e
from game.engine.apply import updates
from game.engine.scenario.model import Decoy
from tests.table import FAR_AWAY, Game, blue, building, cm, one, only, reasons, red

BURST, AUTO = c.Fire("a", "b", burst=True), c.FullAuto("a", ("b",))
ARM, TORSO, LEG = 5, 3, 7


def duel(gap=10, *others, target="dummy", **more):
    return Game(red("a", "gunner", 10), blue("b", target, 11.6 + gap), *others, FAR_AWAY, **more).until("a")


def with_rounds(game, rounds):
    game.state = updates.gun(game.state, "a", rounds=rounds)
    return game


@pytest.mark.parametrize(
    ("gap", "bonus"),
    [(1, {"medium weapon": 2}), (25, {"burst": 3}), (50, {"burst": 3}), (51, {"medium weapon": 2})],
)
def test_a_burst_s_3_replaces_the_class_at_close_and_medium_range(gap, bonus):
    game = duel(gap)
    game.play(c.Aim("a", "b"))
    game.until("a").play(c.Aim("a", "b"))
    assert reasons(one(e.Shot, game.until("a").play(BURST, 1, 1)).modifiers) == bonus | {"aim": 2}


@pytest.mark.parametrize(("d6", "rounds"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (6, 3)])
def test_half_a_d6_of_a_burst_hits_and_only_the_first_round_has_the_margin(d6, rounds):
    events = duel(target="vested").play(BURST, 4, d6, *[1, 1, ARM] * rounds)
    assert [each.damage for each in only(e.Struck, events)] == [2, 1, 1][:rounds]


@pytest.mark.parametrize(("command", "spent"), [(c.Fire("a", "b"), 1), (BURST, 3), (AUTO, 25)])
@pytest.mark.parametrize("face", [2, 8])
def test_fault_a_miss_or_a_burst_that_spends_no_ammunition(command, spent, face):
    game = duel(26)
    game.play(c.Aim("a", "b"))
    shot = one(e.Shot, game.until("a").play(command, face))
    assert (shot.hit, shot.rounds, game["a"].gun.rounds) == (face == 8, spent, 40 - spent)


def test_only_an_automatic_weapon_with_the_rounds_fires_a_burst():
    with_rounds(duel(), 2).refuses(BURST, "takes 3 rounds, and the SMG can fire 2")
    game = Game(red("a", "shave", 10), blue("b", "dummy", 15)).until("a")
    for command in (BURST, AUTO, c.Suppress("a", cm(15, 50))):
        game.refuses(command, "not an automatic weapon")


def test_fault_rof_not_split_between_targets():
    game = duel(10, blue("c", "dummy", 22, 53), blue("d", "dummy", 22, 47))
    shots = only(e.Shot, game.play(c.FullAuto("a", ("b", "c", "d")), 2, 2, 3))
    assert [(shot.target, shot.rounds, shot.roll) for shot in shots] == [
        ("b", 8, 2),
        ("c", 8, 2),
        ("d", 8, 3),
    ]
    assert all(reasons(shot.modifiers).keys() == {"medium weapon", "unaimed"} for shot in shots)
    assert game["a"].gun.rounds == 40 - 24


@pytest.mark.parametrize(("gap", "rounds", "modifier"), [(1, 25, 2), (25, 19, 1), (25, 9, 0), (26, 10, -1)])
def test_each_full_ten_rounds_help_up_close_and_hinder_beyond(gap, rounds, modifier):
    shot = one(e.Shot, duel(gap).play(c.FullAuto("a", ("b",), rounds), 1, 7))
    assert reasons(shot.modifiers).get(f"{rounds} rounds", 0) == modifier


@pytest.mark.parametrize(("rounds", "face", "hits"), [(25, 2, 1), (25, 5, 1), (25, 6, 2), (25, 8, 3)])
def test_half_the_margin_is_the_number_of_hits_and_adds_no_damage(rounds, face, hits):
    events = duel(target="vested").play(c.FullAuto("a", ("b",), rounds), face, *[1, 1, ARM] * hits)
    assert [each.damage for each in only(e.Struck, events)] == [1] * hits


def test_no_more_rounds_hit_than_were_fired_at_the_target():
    game = duel(1, blue("c", "dummy", 14, 51))
    events = game.play(c.FullAuto("a", ("b", "c"), 3), 8)
    assert only(e.RoundsLanded, events)[0] == e.RoundsLanded("b", 1, None)


def test_the_targets_lie_within_30_degrees_and_the_rounds_within_rof_and_magazine():
    game = duel(8.4, blue("near", "dummy", 20, 55.7), blue("wide", "dummy", 20, 44.2))
    assert game.preview(c.FullAuto("a", ("b", "near")))  # 29.7 degrees
    game.refuses(c.FullAuto("a", ("b", "wide")), "within 30 degrees")  # 30.1
    game.refuses(c.FullAuto("a", ("b", "b")), "each target once")
    game.refuses(c.FullAuto("a", ("b",), 26), "3 to 25 rounds")
    assert one(e.Shot, with_rounds(game, 7).play(AUTO, 2)).rounds == 7


@pytest.mark.parametrize(
    ("face", "result"),
    list(enumerate([*["jam"] * 4, "drop", "misfire", "miss", "self_wound", "stray", "stray"], 1)),
)
def test_the_fumbles_of_full_auto_and_which_stop_the_gun(face, result):
    events = duel(10, blue("c", "dummy", 22, 53)).play(c.FullAuto("a", ("b", "c")), 1, face)
    assert only(e.Fumbled, events)[0].result == result
    assert len(only(e.Shot, events)) == (1 if result in ("jam", "drop", "self_wound") else 2)


def test_the_rounds_of_one_attack_add_up_to_sever_and_call_for_one_save_and_one_stun_test():
    events = duel(target="tough").play(BURST, 3, 3, 1, 1, LEG, 1, 1, LEG, 10, 10)
    assert [each.damage for each in only(e.Wounded, events)] == [5, 5]
    assert one(e.Severed, events).location == "right_leg"
    assert [each.purpose for each in only(e.Tested, events)] == ["death_save", "stun"]


def pinned(*others, rounds=None, width=None, **more):
    """The zone is 8 cm deep round (30, 50), and b stands 3 cm south of its edge."""
    game = Game(red("a", "gunner", 10), blue("b", "sprinter", 30, 56.5), *others, FAR_AWAY, **more).until("a")
    laid = one(e.Suppressed, game.play(c.Suppress("a", cm(30, 50), width, rounds)))
    return game, laid


@pytest.mark.parametrize(("rounds", "width", "save"), [(None, None, 7), (20, 4, 5), (24, 8, 3), (4, 4, 1)])
def test_the_save_is_the_rounds_over_the_width_in_metres(rounds, width, save):
    game, laid = pinned(rounds=rounds, width=width)
    left, top, right, bottom = laid.zone.bounds
    assert (laid.save, game["a"].gun.rounds) == (save, 40 - (rounds or 25))
    assert (right - left, bottom - top) == pytest.approx((800, (width or 4) / 0.75 * 100), abs=2)


def test_a_zone_is_wide_enough_in_sight_and_in_the_listed_range():
    game = duel(obstacles=[building(5, 55, 15, 60)])
    game.refuses(c.Suppress("a", cm(30, 50), 3), "4 to 25 m wide")
    game.refuses(c.Suppress("a", cm(111, 50)), "listed range, 100.0 cm")
    game.refuses(c.Suppress("a", cm(10, 70)), "out of sight")
    game.refuses(c.Suppress("a", cm(-1, 50)), "out of sight")


@pytest.mark.parametrize(("faces", "struck"), [((7,), 0), ((6, 2, 1, 1, TORSO, 1, 1, TORSO), 2)])
def test_whoever_enters_saves_or_takes_a_d6_of_rounds(faces, struck):
    game, _ = pinned()
    events = game.until("b", "walk").play(c.Walk("b", cm(30, 52)), *faces)
    assert only(e.Tested, events)[0].needed == 7
    assert [each.damage for each in only(e.Struck, events)] == [5] * struck


def test_moving_outside_it_or_standing_in_it_is_safe():
    game, _ = pinned(blue("still", "dummy", 30, 50))
    game.until("b", "walk").play(c.Walk("b", cm(36, 56)))
    assert not only(e.EnteredZone, game.until_turn(3).events)


def test_it_spares_neither_friends_nor_decoys():
    game, _ = pinned(red("friend", "dummy", 30, 45), decoys=(Decoy("blue", cm(33, 45)),))
    assert (
        one(e.EnteredZone, game.until("friend", "walk").play(c.Walk("friend", cm(30, 48)), 8)).unit
        == "friend"
    )
    assert (
        one(e.Revealed, game.until("marker-a", "walk").play(c.Walk("marker-a", cm(33, 48)))).cause
        == "flushed"
    )


def test_a_vehicle_with_two_moves_tests_once_a_phase():
    game, _ = pinned(blue("car", "rocket", 64, 50, 12, 160))
    game.until("car", "drive").default_command()
    game.until("car", "drive")
    assert (game.now, game["car"].position) == ((1, 3), cm(40, 50))
    first, second = game.play(c.Drive("car"), 8), game.play(c.Drive("car"))
    assert game["car"].position == cm(24, 50)
    assert (len(only(e.EnteredZone, first)), len(only(e.EnteredZone, second))) == (1, 0)


def test_it_lasts_six_phases_or_until_the_shooter_does_something_else():
    game, _ = pinned()
    assert game.until_turn(2).state.zones
    game.until("a").default_command()
    assert game.until("a").now == (2, 2)
    assert not game.state.zones
    game, _ = pinned()
    game.until("a").play(c.Aim("a", "b"))
    assert not game.state.zones


def test_a_charge_that_is_cut_down_in_the_zone_never_strikes():
    game, _ = pinned(red("bait", "dummy", 30, 49))
    events = game.until("b", "walk").play(c.Charge("b", "bait"), 1, 1, 6, 6, TORSO)
    assert game["b"].status == "dying"
    assert not only(e.Attacked, events)
