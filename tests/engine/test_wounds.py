import pytest

from game.engine import commands as c
from game.engine import events as e
from game.errors import IllegalCommandError
from tests.table import FAR_AWAY, Game, blue, one, only, reasons, red

HEAD, TORSO, ARM, LEG = 1, 3, 5, 7


def shoot(game, damage, location, *later):
    """At close range a 2 hits with no margin, for 2d6+3."""
    first = max(1, damage - 3 - 6)
    return game.until("a").play(c.Fire("a", "b"), 2, first, damage - 3 - first, location, *later)


def duel(target="dummy", **more):
    return Game(red("a", "shave", 10), blue("b", target, 16), FAR_AWAY, **more)


def punch(damage, *later):
    game = Game(red("a", "dummy", 10), blue("b", "shave", 11.7), FAR_AWAY).until("a")
    game.play(c.Fight("a", "b"))
    return game, game.play(c.Defend("b", False), 1 + damage, 1, TORSO, *later)


def test_a_light_wound_costs_nothing_and_cannot_stun():
    game, events = punch(3)
    assert not only(e.Tested, events)
    assert game.preview(c.Fire("b", "a")).shot.roll.bonus == 2


@pytest.mark.parametrize(("damage", "penalty"), [(4, {"serious wound": -2}), (7, {"critical wound": -3})])
def test_wounds_weigh_on_every_roll_but_not_on_their_own_stun_test(damage, penalty):
    game, events = punch(damage, 4)
    test = one(e.Tested, events)
    assert (test.purpose, test.rolled.die, test.rolled.modifiers, test.passed) == ("stun", 6, (), True)
    assert reasons(game.preview(c.Fight("b", "a")).attack.modifiers) == penalty
    initiative = [roll for roll in only(e.InitiativeRolled, game.until_turn(2).events) if roll.unit == "b"]
    assert reasons(initiative[-1].rolled.modifiers) == penalty


def test_a_second_stun_test_is_at_the_first_wounds_penalty():
    game = duel()
    shoot(game, 5, TORSO, 6)
    test = one(e.Tested, shoot(game, 5, TORSO, 5))
    assert (reasons(test.rolled.modifiers), test.passed) == ({"serious wound": -2}, False)


def asked_in(game, unit):
    """The phases of this turn in which a unit is still asked anything."""
    phases = set()
    while game.state.turn == 1:
        if game.asked[0] == unit:
            phases.add(game.state.phase)
        game.default_command()
    return phases


def test_a_stun_before_acting_costs_this_phase_and_two_more_moves_included():
    game = duel("shave")
    assert one(e.Stunned, shoot(game, 5, TORSO, 3)).unit == "b"
    assert asked_in(game, "b") == {4, 5, 6}


def test_a_stun_after_acting_costs_the_next_three_phases():
    game = duel("shave", dice=(2, 8, 1)).until("b")
    game.play(c.Aim("b", "a"))
    shoot(game, 5, TORSO, 3)
    assert asked_in(game, "b") == {5, 6}


def test_a_new_stun_resets_the_count_and_does_not_add():
    game = duel("shave")
    shoot(game, 5, TORSO, 3)
    shoot(game, 5, TORSO, 3)
    assert asked_in(game, "b") == {5, 6}


def speed_next_turn(game):
    began = only(e.PhaseBegan, game.until_turn(2).events)[-1]
    return next(slot.speed for slot in began.order if slot.unit == "b")


def test_a_critical_wound_halves_speed():
    game = duel()
    shoot(game, 7, TORSO, 6)
    assert speed_next_turn(game) == 8


@pytest.mark.parametrize(("damage", "dead"), [(7, False), (8, True)])
def test_eight_to_the_head_kills(damage, dead):
    assert only(e.Fell, shoot(duel(), damage, HEAD)) == [e.Fell("b", "dead", "head")] * dead


@pytest.mark.parametrize(("damage", "location"), [(7, LEG), (8, TORSO)])
def test_nothing_else_is_severed(damage, location):
    assert not only(e.Severed, shoot(duel(), damage, location))


def test_eight_to_a_limb_severs_it_and_a_failed_save_kills():
    events = shoot(duel("tough"), 8, LEG, 4)  # 4 + 2 for Grit - 3 for the wound
    assert only((e.Severed, e.Fell), events) == [
        e.Severed("b", "right_leg"),
        e.Fell("b", "dead", "failed_save"),
    ]


def test_without_a_leg_one_crawls():
    game = duel("tough")
    shoot(game, 8, LEG, 5, 10)
    assert speed_next_turn(game) == 2


def test_without_an_arm_two_handed_weapons_are_useless():
    game = duel("tough")
    shoot(game, 8, ARM, 5, 10)
    charge = game.until("b", "walk").preview(c.Charge("b", "a"))
    assert reasons(charge.fight.attack.modifiers) == {"critical wound": -3}  # and nothing for the axe
    game.play(c.Wake("b"))
    with pytest.raises(IllegalCommandError, match="lacks the hands"):
        game.until("b").play(c.Fire("b", "a"))


def test_the_mortally_wounded_are_out_and_save_each_upkeep_until_they_die():
    game = duel("tough")
    assert one(e.Fell, shoot(game, 13, TORSO)) == e.Fell("b", "dying", "mortal_wound")
    game.until("a", "walk").play(c.PassTurn("red"))
    assert one(e.Tested, game.play(c.PassTurn("blue"), 5, 8, 1)).passed
    assert game["b"].status == "dying"
    game.play(c.PassTurn("red"))
    assert one(e.Fell, game.play(c.PassTurn("blue"), 4, 8, 1)) == e.Fell("b", "dead", "failed_save")


@pytest.mark.parametrize(("knockouts", "status"), [(False, "dead"), (True, "dying")])
def test_at_no_hits(knockouts, status):
    game = duel("frail", knockouts=knockouts)
    assert one(e.Fell, shoot(game, 5, TORSO)) == e.Fell("b", status, "no_hits")
    assert "b" not in [unit.id for unit in game.state.units]


def test_the_stunned_neither_strike_back_nor_hinder_a_shot():
    game = Game(red("a", "shave", 10), red("boxer", "dummy", 13.4), blue("b", "dummy", 11.7), dice=(2, 8, 1))
    assert game.until("boxer").preview(c.Fight("boxer", "b")).may_strike_back
    game.play(c.Fight("boxer", "b"))
    game.play(c.Defend("b", False), 5, 1, TORSO, 1)
    assert game.until("a").preview(c.Fire("a", "b")).chance == 7 / 8
    assert not only(e.Struck, game.play(c.Fight("a", "b"), 1, 8))
    assert game.asked != ("b", "defend")


def test_the_stunned_cannot_dive_clear():
    game = Game(red("a", "shave", 10), blue("b", "dummy", 16), red("car", "car", 16, 30, heading=6, mph=40))
    shoot(game, 5, TORSO, 1)
    events = game.until("car", "drive").play(c.Drive("car"), 1, 2, TORSO)
    assert not only(e.Tested, events)
    assert one(e.Wounded, events).damage == 1 + 2
