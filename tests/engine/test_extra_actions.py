import pytest

from game.engine import commands as c
from game.engine import events as e
from game.rules.actions import augmented_reactions_cost
from tests.table import FAR_AWAY, Game, blue, cm, one, only, red

FIRE, FIGHT = c.Fire("a", "b"), c.Fight("a", "b")
MISS = 1, 1  # a fumble that is only a miss
PARRIED = 1, 8


def test_the_price_of_augmented_reactions():
    assert [augmented_reactions_cost(n) // 1000 for n in range(7)] == [0, 30, 50, 70, 90, 110, 130]


@pytest.mark.parametrize(("profile", "shots"), [("wired", [2] * 6), ("twitchy", [2, 1, 1, 1, 1, 1])])
def test_two_actions_a_phase_and_twelve_shots_a_turn_at_most(profile, shots):
    game, phases = Game(red("a", profile, 10), blue("b", "dummy", 16)), []
    while game.until("a").state.turn == 1:
        phases.append(game.state.phase)
        game.play(FIRE, *MISS)
    assert [phases.count(phase) for phase in range(1, 7)] == shots
    assert game["a"].extra_actions == sum(shots) - 6


def test_an_extra_action_is_taken_at_one_s_own_place_in_a_phase_of_one_s_choice():
    game = Game(red("a", "twitchy", 10), blue("b", "shave", 16)).until("a")
    game.play(FIRE, *MISS)
    assert game.asked == ("a", "act")
    game.play(c.Wait("a"))
    assert game.asked == ("b", "act")
    game.until("a").play(FIRE, *MISS)
    assert one(e.Acted, game.play(FIRE, *MISS)).extra
    assert (game.asked, game.now) == (("b", "act"), (1, 2))


def test_one_may_move_and_then_fire_but_never_move_again():
    game = Game(red("a", "wired", 10), blue("b", "dummy", 26)).until("a", "walk")
    game.play(c.Walk("a", cm(12, 50)))
    game.until("a").refuses(c.Walk("a", cm(13, 50)), "to act or wait")
    assert game.now == (1, 1)
    assert one(e.Acted, game.play(FIRE, *MISS)).extra
    assert game.until("a").now == (1, 2)


def test_extra_actions_count_toward_a_reload():
    game = Game(red("a", "wired", 10), blue("b", "dummy", 16)).until("a")
    game.play(FIRE, *MISS)
    for _ in range(6):
        events = game.until("a").play(c.Reload("a"))
    assert one(e.Reloaded, events).done
    assert game.now == (1, 4)


def test_further_close_combats_are_extra_actions_and_one_a_phase():
    game = Game(red("a", "twitchy", 10), blue("b", "dummy", 11.7), FAR_AWAY).until("a")
    assert not one(e.Acted, game.play(FIGHT)).extra
    game.play(c.Defend("b", False), *PARRIED)
    game.until("a").refuses(FIGHT, "this phase's close combat")
    game.refuses(FIRE, "has fought this turn")
    game.play(c.Wait("a"))
    assert one(e.Acted, game.until("a").play(FIGHT)).extra
    game.play(c.Defend("b", False), *PARRIED)
    assert (game.asked, game.now) == (("a", "act"), (1, 2))  # its normal action is still to come
    game.play(c.Wait("a"))
    game.until("a").refuses(FIGHT, "this turn's close combat")


def test_a_further_close_combat_cannot_be_a_charge():
    game = Game(red("a", "wired", 10), blue("b", "dummy", 11.7), blue("c", "dummy", 10, 55)).until("a")
    game.play(FIGHT)
    game.play(c.Defend("b", False), *PARRIED)
    game.until("a", "walk").refuses(c.Charge("a", "c"), "cannot include a move")


@pytest.mark.parametrize(("profile", "strikes_again"), [("dummy", False), ("twitchy", True)])
def test_one_who_has_had_its_close_combat_only_defends_unless_it_has_an_extra_action(profile, strikes_again):
    game = Game(red("a", "wired", 10), blue("b", profile, 11.7), FAR_AWAY).until("a")
    game.play(FIGHT)
    game.play(c.Defend("b", True), 1, 4, 3)
    game.play(c.Wait("a"))
    game.until("a")
    if strikes_again:
        game.play(FIGHT)
        events = game.play(c.Defend("b", True), 1, 4, 3)
        assert one(e.StruckBack, events).extra
        assert game["b"].extra_actions == 0
    else:
        events = game.play(FIGHT, 1, 4)
    assert bool(only(e.Wounded, events)) == strikes_again
