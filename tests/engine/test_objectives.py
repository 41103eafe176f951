import pytest
from msgspec.structs import replace

from game.engine import commands as c
from game.engine import events as e
from game.engine.scenario.model import Item, Objective
from game.errors import BlacktopError
from tests.table import FAR_AWAY, Game, blue, cm, one, only, red, wall

KILL = 8, 6, 6, 1  # a pistol's best, to the head


def goal(kind, left=14, right=20, side="red", **more):
    return Objective("Goal", side, wall(left, 40, right, 60).shape, kind=kind, **more)


def walk(game, unit, x):
    return game.until(unit, "walk").play(c.Walk(unit, cm(x, 50)))


def test_points_do_not_end_the_game_but_decide_it_before_losses():
    units = red("a", "dummy", 10), red("victim", "dummy", 100), blue("b", "shave", 104)
    game = Game(*units, objectives=(goal("reach", points=2),), turn_limit=1)
    assert one(e.Scored, walk(game, "a", 16)) == e.Scored("red", 0, "a", 1, 2)
    game.until("b").play(c.Fire("b", "victim"), *KILL)
    assert game.until_turn(9).state.ended == e.Ended("red", 1, "points")
    assert len(only(e.Scored, game.events)) == 1


def test_those_who_escape_are_no_loss_and_enough_of_them_win():
    units = red("car", "car", 8, 44, heading=12, mph=60), red("a", "dummy", 9)
    game = Game(*units, FAR_AWAY, objectives=(goal("escape", 0, 2, count=2),))
    events = game.play(c.Drive("car"))
    assert (one(e.Escaped, events).unit, only(e.LeftTheTable, events), game.state.ended) == ("car", [], None)
    assert (game["car"].gone, game["car-driver"].status) == (True, "gone")
    assert one(e.Ended, walk(game, "a", 2)) == e.Ended("red", 1, "objective")


def test_a_side_that_has_all_escaped_has_not_been_wiped_out():
    game = Game(red("a", "dummy", 9), FAR_AWAY, objectives=(goal("escape", 0, 2, points=1),))
    assert one(e.Ended, walk(game, "a", 2)) == e.Ended("red", 1, "points")


@pytest.mark.parametrize(("guard", "wins"), [(41, True), (42, False)])
def test_an_escort_must_be_within_24_cm(guard, wins):
    game = Game(
        red("a", "dummy", 10), red("guard", "dummy", guard), FAR_AWAY, objectives=(goal("escort", unit="a"),)
    )
    assert bool(only(e.Ended, walk(game, "a", 16))) == wins  # their bases are 23.4 and 24.4 apart


def test_an_item_is_taken_by_touch_dropped_by_the_fallen_and_delivered():
    objectives = goal("carry", 0, 4, item="case"), goal("carry", 26, 30, "blue", item="case")
    units = red("a", "dummy", 10), red("spare", "dummy", 5, 5), blue("b", "shave", 20)
    game = Game(*units, objectives=objectives, items=(Item("case", "Case", cm(15, 50)),))
    assert one(e.ItemTaken, walk(game, "a", 14)).unit == "a"
    assert one(e.ItemDropped, game.until("b").play(c.Fire("b", "a"), *KILL)).at == cm(14, 50)
    assert one(e.ItemTaken, walk(game, "b", 15.5)).unit == "b"
    assert not only(e.Ended, walk(game, "b", 22))
    assert one(e.Ended, walk(game, "b", 27)).winner == "blue"


def test_a_named_pedestrian_may_arrive_by_car():
    car = replace(red("van", "van", 16), crew=())
    game = Game(red("a", "dummy", 16, 53.5), car, FAR_AWAY, objectives=(goal("reach", 26, 30, unit="a"),))
    game.until("a").play(c.GetIn("a", "van"))
    game.until("van", "move_off").play(c.MoveOff("van", 20))
    assert one(e.Ended, game.until("van", "drive").play(c.Drive("van"))).winner == "red"


def test_checkpoints_count_only_in_their_order():
    course = replace(goal("checkpoints", 22, 24, points=1, wins=True), further=(wall(14, 40, 16, 60).shape,))
    game = Game(red("a", "sprinter", 8), FAR_AWAY, objectives=(course,))
    assert not only(e.Scored, walk(game, "a", 15))
    assert one(e.Scored, walk(game, "a", 22)).progress == 1
    assert one(e.Ended, walk(game, "a", 15)).winner == "red"
    assert game.state.points == {"red": 2}


def test_holding_scores_each_turn_unless_an_enemy_is_there():
    game = Game(red("a", "dummy", 15), blue("b", "dummy", 26), objectives=(goal("hold", points=3),))
    assert game.until_turn(3).state.points == {"red": 6}
    walk(game, "b", 19.5)
    assert game.until_turn(5).state.points == {"red": 6}


@pytest.mark.parametrize(("named", "ends"), [("b", True), ("far", False), (None, True)])
def test_destroying_counts_the_named_enemy_or_any(named, ends):
    game = Game(
        red("a", "shave", 10), blue("b", "dummy", 14), FAR_AWAY, objectives=(goal("destroy", unit=named),)
    )
    assert bool(only(e.Ended, game.until("a").play(c.Fire("a", "b"), *KILL))) == ends


@pytest.mark.parametrize(("ward", "winner"), [("far", "blue"), ("b", "red")])
def test_surviving_wins_at_the_limit_whatever_the_losses(ward, winner):
    objectives = (goal("survive", side="blue", unit=ward),)
    game = Game(red("a", "shave", 10), blue("b", "dummy", 14), FAR_AWAY, objectives=objectives, turn_limit=2)
    game.until("a").play(c.Fire("a", "b"), *KILL)
    assert (game.until_turn(9).state.ended.winner, game.state.turn) == (winner, 2)


@pytest.mark.parametrize(
    ("objective", "message"),
    [
        (goal("escape", 30, 34), "not at an edge"),
        (goal("escort"), "escorts nobody"),
        (goal("carry"), "takes an object of class 'item'"),
        (goal("destroy", unit="a"), "no enemy of the red"),
    ],
)
def test_an_objective_that_cannot_be_played_is_refused(objective, message):
    with pytest.raises(BlacktopError, match=message):
        Game(red("a", "dummy", 10), FAR_AWAY, objectives=(objective,))
