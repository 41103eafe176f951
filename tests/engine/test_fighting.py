import pytest

from game.engine import commands as c
from game.engine import events as e
from game.errors import IllegalCommandError
from tests.table import FAR_AWAY, Game, blue, cm, one, only, reasons, red, wall

FIGHT, STRIKE_BACK, DEFEND = c.Fight("a", "b"), c.Defend("b", True), c.Defend("b", False)
TORSO = 3


def brawl(attacker="dummy", defender="dummy", *others):
    return Game(red("a", attacker, 10), blue("b", defender, 11.7), *others, FAR_AWAY).until("a")


def test_six_against_four_costs_two():
    game = brawl()
    game.play(FIGHT)
    assert (game.asked, game.state.pending.side) == (("b", "defend"), "blue")
    assert one(e.Wounded, game.play(DEFEND, 6, 4, TORSO)) == e.Wounded("b", 2, "torso")
    assert game["b"].hits == 16


def test_a_two_handed_weapon_counts_with_two_hands():
    assert reasons(brawl("tough").preview(FIGHT).attack.modifiers) == {"Axe": 3}


def test_ties_are_rolled_again():
    game = brawl()
    game.play(FIGHT)
    events = game.play(DEFEND, 4, 4, 2, 2, 5, 2, TORSO)
    assert (len(only(e.Contested, events)), game["b"].damage) == (3, 3)


def test_a_blade_and_a_specialism_help_but_a_firearm_does_not():
    plan = brawl("fencer", "shave").preview(FIGHT)
    assert reasons(plan.attack.modifiers) == {"Close Combat": 2, "Sword": 2}
    assert plan.defence.modifiers == ()


def test_armour_takes_off_its_class_and_not_its_sp():
    game = brawl("dummy", "guard")
    game.play(FIGHT)
    assert one(e.Wounded, game.play(DEFEND, 6, 2, TORSO)).damage == 6 - (2 - 1) - 2


def test_a_defender_who_only_defends_hurts_nobody_and_keeps_its_close_combat():
    game = brawl()
    game.play(FIGHT)
    assert not only(e.Struck, game.play(DEFEND, 1, 8))
    assert c.Fight("b", "a") in game.options()


def test_striking_back_uses_the_close_combat_of_the_turn_but_not_the_action_of_the_phase():
    game = brawl("dummy", "shave")
    game.play(FIGHT)
    events = game.play(STRIKE_BACK, 2, 5, TORSO)
    assert one(e.Wounded, events) == e.Wounded("a", 3, "torso")
    assert not only(e.Acted, events)
    assert (game.asked, game.now) == (("b", "act"), (1, 1))
    for attack in (c.Fight("b", "a"), c.Fire("b", "a")):
        with pytest.raises(IllegalCommandError, match=r"close combat|has fought"):
            game.play(attack)


def test_a_defender_whose_close_combat_is_used_can_only_defend():
    game = brawl("dummy", "dummy", red("second", "dummy", 13.4))
    game.play(FIGHT)
    game.play(STRIKE_BACK, 2, 1, TORSO)
    events = game.until("second").play(c.Fight("second", "b"), 1, 8)
    assert one(e.Contested, events).against.total == 8
    assert not only(e.Struck, events)


def test_one_close_combat_a_turn():
    game = brawl()
    game.play(FIGHT)
    game.play(DEFEND, 1, 8)
    with pytest.raises(IllegalCommandError, match="this turn's close combat"):
        game.until("a", "walk").play(c.Charge("a", "b"))
    assert game.until("a").now == (2, 1)
    assert FIGHT in game.options()


def test_whoever_has_fired_neither_fights_nor_strikes_back_that_turn():
    game = brawl("shave")
    game.play(c.Fire("a", "b"), 8, 1, 1, 1)
    assert one(e.Contested, game.until("b").play(c.Fight("b", "a"), 1, 8))
    with pytest.raises(IllegalCommandError, match="has fired this turn"):
        game.until("a").play(FIGHT)


def test_firing_in_contact_needs_a_contest_and_losing_it_wastes_the_action():
    game = brawl("shave")
    events = game.play(c.Fire("a", "b"), 3, 4)
    assert one(e.Acted, events).action == "fire"
    assert not only(e.Shot, events)
    assert game["a"].gun.rounds == 12
    assert one(e.Shot, game.until("a").play(c.Fire("a", "b"), 4, 3, 5)).hit


def test_bases_must_touch():
    game = Game(red("a", "shave", 10), blue("b", "dummy", 11.81)).until("a")
    with pytest.raises(IllegalCommandError, match="not touching"):
        game.play(FIGHT)


@pytest.mark.parametrize("to", [None, cm(17, 51.2)])
def test_a_charge_is_a_move_and_a_fight_for_one_action(to):
    game = Game(red("a", "dummy", 10), blue("b", "dummy", 18.2))
    events = game.play(c.Charge("a", "b", to))
    assert one(e.Acted, events) == e.Acted("a", "fight")
    assert one(e.Moved, events).path[-1] == pytest.approx(to or cm(16.6, 50), abs=5)
    game.play(DEFEND, 6, 4, TORSO)
    assert game.asked == ("b", "walk")  # the move step goes on where it was


def test_a_charge_must_arrive():
    with pytest.raises(IllegalCommandError, match="beyond a charge"):
        Game(red("a", "dummy", 10), blue("b", "dummy", 20)).play(c.Charge("a", "b"))
    with pytest.raises(IllegalCommandError, match="beyond a charge"):
        Game(red("a", "dummy", 10), blue("b", "dummy", 14), obstacles=[wall(12, 40, 12.4, 60)]).play(
            c.Charge("a", "b")
        )
    with pytest.raises(IllegalCommandError, match="does not end touching"):
        Game(red("a", "dummy", 10), blue("b", "dummy", 18)).play(c.Charge("a", "b", cm(12, 50)))


def test_a_rider_can_be_fought_and_a_driver_cannot():
    game = Game(red("a", "dummy", 10), blue("bike", "bike", 16), blue("car", "car", 10, 55)).until(
        "a", "walk"
    )
    with pytest.raises(IllegalCommandError, match="inside a car"):
        game.play(c.Charge("a", "car"))
    game.play(c.Charge("a", "bike"))
    assert game.asked == ("bike-driver", "defend")
