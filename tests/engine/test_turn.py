import pytest

from game.engine import commands as c
from game.engine import events as e
from game.engine.scenario.model import Objective
from game.errors import IllegalCommandError
from tests.table import FAR_AWAY, Game, blue, cm, one, only, red, wall


def test_a_turn_has_six_phases_after_upkeep_and_initiative_is_rolled_each_turn():
    game = Game(red("a", "dummy", 10), FAR_AWAY, turn_limit=2).until_turn(3)
    beats = only((e.TurnBegan, e.InitiativeSettled, e.PhaseBegan, e.Ended), game.events)
    turn = ["TurnBegan", "InitiativeSettled", 1, 2, 3, 4, 5, 6]
    assert [getattr(beat, "phase", type(beat).__name__) for beat in beats] == [*turn, *turn, "Ended"]
    assert game.state.ended == e.Ended(None, 2, "turn_limit")


@pytest.mark.parametrize(
    ("profile", "moves"),
    [
        ("dummy", {1: 8, 3: 8}),
        ("jogger", {1: 8, 3: 8, 6: 4}),
        ("sprinter", {1: 8, 3: 8, 6: 8}),
        ("guard", {1: 8, 3: 6}),
    ],
)
def test_a_pedestrian_moves_8_cm_a_move_and_its_speed_in_a_turn(profile, moves):
    game = Game(red("a", profile, 10), FAR_AWAY)
    for phase, length in moves.items():
        x, y = game.until("a", "walk")["a"].position
        assert game.now == (1, phase)
        with pytest.raises(IllegalCommandError, match="too far"):
            game.play(c.Walk("a", (x + 100 * length + 1, y)))
        game.play(c.Walk("a", (x + 100 * length, y)))
    assert game.until("a", "walk").now == (2, 1)


def test_a_move_not_taken_is_lost():
    game = Game(red("a", "dummy", 10), FAR_AWAY)
    game.play(c.Wait("a"))
    assert game.until("a", "walk").now == (1, 3)
    with pytest.raises(IllegalCommandError, match="too far"):
        game.play(c.Walk("a", cm(19, 50)))


def test_moving_is_the_action_of_the_phase_and_staying_is_not():
    game = Game(red("a", "shave", 10), blue("b", "shave", 18))
    game.play(c.Walk("a", cm(11, 50)))
    game.play(c.Wait("b"))
    assert (game.asked, game.now) == (("b", "act"), (1, 1))
    assert game.until("a").now == (1, 2)


def test_idle_characters_are_skipped_unless_woken():
    game = Game(red("a", "shave", 10), red("b", "dummy", 20), FAR_AWAY)
    game.play(c.Wake("b"))
    assert game.asked == ("a", "walk")
    game.until_turn(2)
    assert [asked.unit for asked in only(e.Asked, game.events) if asked.decision == "act"] == ["b"]


def test_a_shot_that_even_full_aim_cannot_make_is_no_reason_to_ask():
    # Extreme range needs 14: d8 + 1 for a light weapon + 3 for aim is 12 at best.
    game = Game(red("a", "gambler", 10), blue("b", "dummy", 50)).until_turn(2)
    assert "act" not in [asked.decision for asked in only(e.Asked, game.events)]


def test_a_side_that_passes_is_next_asked_in_the_following_turn_and_its_vehicles_hold_course():
    game = Game(red("car", "car", 10, 20, mph=60), red("a", "shave", 10), blue("b", "shave", 18))
    seen = len(game.events)
    game.play(c.PassTurn("red"))
    game.until_turn(2)
    assert {asked.side for asked in only(e.Asked, game.events[seen:-1])} == {"blue"}
    assert game["car"].position == cm(34, 20)
    assert game.asked == ("car", "drive")


def test_a_side_that_has_passed_is_still_asked_before_a_crash():
    game = Game(red("car", "car", 10, mph=60), FAR_AWAY, obstacles=[wall(26, 40, 27, 60)])
    game.play(c.PassTurn("red"))
    assert game.until("car", "drive").now == (1, 3)
    assert c.PassTurn("red") not in game.options()


def test_the_last_side_standing_wins_at_once():
    game = Game(red("a", "shave", 10), blue("b", "frail", 13)).until("a")
    assert game.play(c.Fire("a", "b"), 5, 3)[-1] == e.Ended("red", 1, "last_standing")
    assert game.options() == []
    with pytest.raises(IllegalCommandError, match="the game is over"):
        game.play(c.Wait("a"))


def test_at_the_turn_limit_the_fewest_losses_win():
    game = Game(red("a", "shave", 10), blue("b", "frail", 13), FAR_AWAY, turn_limit=1).until("a")
    game.play(c.Fire("a", "b"), 5, 3)
    assert game.until_turn(2).state.ended == e.Ended("red", 1, "turn_limit")


def test_only_the_named_unit_wins_by_reaching_an_objective():
    goal = Objective("Line", "red", wall(20, 0, 30, 100).shape, unit="slow")
    units = (
        red("fast", "car", 10, 20, mph=80),
        red("slow", "car", 10, mph=20),
        blue("foe", "car", 10, 80, mph=60),
    )
    game = Game(*units, objectives=(goal,)).until("slow", "drive")
    assert one(e.Ended, game.play(c.Drive("slow"))) == e.Ended("red", 1, "objective")
