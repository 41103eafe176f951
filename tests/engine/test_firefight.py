"""Initiative dice are forced as a Wits roll and then an Action roll, for each unit in turn."""

import pytest

from game.engine import commands as c
from game.engine import events as e
from game.engine.scenario.model import Objective
from game.errors import BlacktopError
from game.rules.firefight import most_actions
from tests.table import Game, blue, cm, hidden, one, only, reasons, red, wall

FIRE = c.Fire("a", "b")
TORSO = 3


def firefight(a="shave", b="shave", *others, dice=(10, 5, 1, 1), gap=5, **more):
    return Game(red("a", a, 10), blue("b", b, 11.6 + gap), *others, sequence="firefight", dice=dice, **more)


def counts(game):
    return [(each.count, each.unit) for each in only(e.CountReached, game.events)]


def test_one_action_below_10_and_one_more_for_each_ten():
    assert [most_actions(each) for each in (-2, 9, 10, 19, 20, 30)] == [1, 1, 2, 2, 3, 4]


def test_actions_are_declared_at_the_first_count_within_the_limit():
    game = firefight()
    assert (game.asked, game.options()[:2]) == (("a", "declare"), [c.Declare("a", 1), c.Declare("a", 2)])
    for actions in (0, 3):
        game.refuses(c.Declare("a", actions), "may take 1 to 2 actions")
    game.refuses(FIRE, "declare its actions")


def test_the_penalty_is_on_every_roll_of_the_round_and_ends_with_it():
    game = firefight(dice=(10, 5, 5, 4))
    game.play(c.Declare("a", 2))
    game.play(c.Wait("a"))
    save = one(e.Tested, game.play(c.Fire("b", "a"), 2, 1, 1, TORSO, 6))
    assert reasons(save.rolled.modifiers) == {"2 actions": -3}
    assert "2 actions" not in reasons(only(e.InitiativeRolled, game.until_turn(2).events)[2].rolled.modifiers)


@pytest.mark.parametrize(
    ("a", "b", "dice", "first"),
    [
        ("quick", "solo", (4, 4, 3, 3), "b"),  # Combat Sense, over the larger die
        ("dummy", "quick", (4, 4, 4, 4), "b"),
        ("dummy", "dummy", (4, 4, 4, 4, 5, 5, 2, 9), "b"),
        ("dummy", "dummy", (4, 4, 4, 4, 9, 2), "a"),
    ],
)
def test_ties(a, b, dice, first):
    game = firefight(a, b, dice=dice)
    game.default_command()
    assert counts(game) == [(8, first), (8, "a" if first == "b" else "b")]


def test_a_second_action_ties_like_any_other():
    game = firefight("dummy", "quick", dice=(10, 5, 2, 3))
    game.play(c.Declare("a", 2))
    assert counts(game.until_turn(2))[:3] == [(15, "a"), (5, "b"), (5, "a")]


def test_each_action_may_be_a_move_of_8_cm():
    game = firefight()
    game.play(c.Declare("a", 2))
    game.refuses(c.Walk("a", cm(10, 58.1)), "can move 8.0 cm")
    game.play(c.Walk("a", cm(10, 58)))
    game.play(c.Walk("a", cm(10, 66)))
    assert [each.action for each in only(e.Acted, game.events)] == ["move", "move"]


def test_a_reload_takes_a_whole_round():
    game = firefight("gambler")
    game.play(c.Declare("a", 2))
    game.play(FIRE, 1, 1)
    game.refuses(c.Reload("a"), "takes a whole round")
    game.default_command()
    game.play(c.Wait("b"), 10, 5, 1, 1)
    game.play(c.Declare("a", 2))
    assert one(e.Reloaded, game.play(c.Reload("a"))).done
    assert game.asked == ("b", "count")


def test_a_stun_costs_the_rest_of_this_round_and_the_next():
    game = firefight(dice=(5, 4, 1, 1))
    game.play(FIRE, 2, 1, 1, TORSO, 1)
    assert game.until("b", "count").state.turn == 3


def test_a_round_counts_as_three_phases_and_augmented_reactions_give_nothing():
    game = firefight("lasing", "guard", dice=(5, 4, 1, 1))
    game.play(FIRE, 2)
    assert game.asked == ("b", "count")
    game.until("a", "count").refuses(FIRE, "recharging")
    game.default_command()
    assert (FIRE in game.until("a", "count").options(), game.state.turn) == (True, 3)


def test_each_declared_action_may_be_a_close_combat_but_one_strikes_back_once():
    game = firefight("fencer", gap=0.1)
    game.play(c.Declare("a", 2))
    game.play(c.Fight("a", "b"))
    game.play(c.Defend("b", True), 1, 3, TORSO)
    game.refuses(FIRE, "has fought")
    assert not only(e.Wounded, game.play(c.Fight("a", "b"), 1, 8))


def test_a_frozen_character_may_act_but_not_move_at_its_next_count():
    game = firefight("cop", dice=(5, 4, 1, 1))
    game.play(c.UseAbility("a", "freeze", "b"), 6, 1)
    game.refuses(c.Walk("b", cm(20, 50)), "told to freeze")
    game.play(c.Fire("b", "a"), 1, 1)
    assert only(c.Walk, game.until("b", "count").options())


def test_markers_come_first():
    game = firefight("shave", "shave", hidden(blue("c", "shave", 15, 55)))
    assert counts(game) == [(16, "marker-a")]
    game.play(c.Reveal("marker-a"))
    assert reasons(one(e.Shot, game.play(c.Fire("marker-a", "a"), 1, 1)).modifiers)["ambush"] == 5


def test_vehicles_are_parked_and_their_drivers_fight_on_foot():
    game = firefight("shave", "shave", blue("car", "gun_car", 30, mph=60), dice=(10, 5, 1, 1, 1, 2))
    assert (game["car"].mph, game["car-driver"].aboard, game.state.in_action(game["car"])) == (0, None, False)
    assert not only(e.Moved, game.until_turn(3).events)
    with pytest.raises(BlacktopError, match="in a firefight vehicles are parked"):
        firefight(
            "shave",
            "shave",
            blue("car", "car", 30),
            objectives=(Objective("Exit", "blue", wall(90, 0, 99, 9).shape, "car"),),
        )


def test_passing_skips_a_side_s_counts_and_the_limit_is_in_rounds():
    game = firefight(turn_limit=1)
    game.play(c.PassTurn("red"))
    assert one(e.Ended, game.play(c.Wait("b"))) == e.Ended(None, 1, "turn_limit")
