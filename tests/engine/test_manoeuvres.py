"""The car is 8 x 3.6 cm at (20, 50), with handling 4, braking 40, and a driver whose skill is 2."""

from fractions import Fraction

import pytest

from game.engine import commands as c
from game.engine import events as e
from game.engine.scenario.model import Objective
from tests.table import FAR_AWAY, Game, blue, cm, one, only, patch, reasons, red, wall

SAFE = 1  # a hazard roll
TORSO = 3


def road(mph, *others, profile="car", **more):
    return Game(red("a", profile, 20, mph=mph), *others, FAR_AWAY, **more).until("a", "drive")


def stunt(manoeuvre, **more):
    return c.Drive("a", manoeuvre=manoeuvre, **more)


@pytest.mark.parametrize(("steer", "safe"), [(15, 70), (30, 50), (-45, 30), (60, 20), (75, 15), (90, 10)])
def test_each_turn_has_a_safe_speed_and_one_sharper_than_45_is_the_driver_s_action(steer, safe):
    events = road(safe).play(c.Drive("a", steer))
    assert not only(e.HazardRolled, events)
    assert bool(only(e.Acted, events)) == (abs(steer) > 45)
    game = road(safe + 1)
    assert game.preview(c.Drive("a", steer)).travel.safe_mph == safe
    assert one(e.HazardRolled, game.play(c.Drive("a", steer), SAFE)).safe_mph == safe


@pytest.mark.parametrize(
    ("manoeuvre", "y", "safe"),
    [("drift_left", 48, 80), ("drift_right", 52, 80), ("swerve_left", 46, 40), ("swerve_right", 54, 40)],
)
def test_a_drift_is_one_lane_over_and_a_swerve_two(manoeuvre, y, safe):
    game = road(90)
    events = game.play(stunt(manoeuvre), SAFE if safe == 80 else 6)
    assert one(e.Moved, events[: events.index(one(e.HazardRolled, events))]).path[-1] == cm(28, y)
    assert (only(e.Acted, events)[0].action, one(e.HazardRolled, events).safe_mph) == ("drive", safe)


def test_a_u_turn_takes_six_lanes():
    game = road(10, obstacles=[wall(10, 60.3, 40, 61)])
    assert not only((e.HazardRolled, e.Crashed), road(10).play(stunt("u_turn_right")))
    assert game.preview(stunt("u_turn_right")).travel.crash  # the corners swing wider than the lanes
    game.play(stunt("u_turn_left"))
    assert (game["a"].position, game["a"].heading) == (cm(20, 50 - 12 + 3.6), 12)
    assert one(e.HazardRolled, road(30).play(stunt("u_turn_left"), SAFE)).safe_mph == 10


@pytest.mark.parametrize(("manoeuvre", "mph"), [("u_turn_left", 31), ("bootlegger", 61)])
def test_too_fast_a_stunt_goes_straight_on_and_loses_control(manoeuvre, mph):
    game = road(mph)
    assert game.preview(stunt(manoeuvre)).risk.lost == 1
    events = game.play(stunt(manoeuvre))
    assert only(e.Moved, events)[0].path == (cm(20, 50), cm(28, 50))
    assert only(e.ControlLost, events)


@pytest.mark.parametrize(
    ("faces", "result", "heading"), [((3,), "about_face", 12), ((5, 1), "slide", 6), ((6, 1), "lost", None)]
)
def test_a_bootlegger(faces, result, heading):
    game = road(40)
    assert game.preview(stunt("bootlegger")).risk.lost == Fraction(1, 6)
    events = game.play(stunt("bootlegger"), *faces)
    assert one(e.BootleggerRolled, events).result == result
    assert [each.part for each in only(e.CriticalHit, events)][:1] == ["wheels"] * (result != "about_face")
    if heading is None:
        assert only(e.ControlLost, events)
    else:
        assert (game["a"].position, game["a"].heading, game["a"].mph) == (cm(28, 50), heading, 0)


def test_oil_makes_a_bootlegger_harder_and_only_a_car_at_speed_can_try():
    plan = road(40, patches=(patch("oil", 26, 30),)).preview(stunt("bootlegger"))
    assert reasons(plan.bootlegger.modifiers) == {"drive skill": -2, "bad ground": 1}
    road(30).refuses(stunt("bootlegger"), "a car at 31 mph or more")
    road(40, profile="bike").refuses(stunt("bootlegger"), "a car at 31 mph or more")


@pytest.mark.parametrize("mph", [31, 60])
def test_a_bootlegger_works_from_31_to_60_mph(mph):
    assert one(e.BootleggerRolled, road(mph).play(stunt("bootlegger"), 1)).result == "about_face"


def test_a_bike_dodges_what_is_laid_in_the_road():
    game = road(50, profile="bike", patches=(patch("mines", 24, 28),))
    rolled = one(e.HazardRolled, game.play(stunt("dodge"), SAFE))
    assert (rolled.hazard, rolled.safe_mph) == ("dodge", 40)
    assert (game["a"].damage, len(game.state.patches)) == (0, 1)
    road(50).refuses(stunt("dodge"), "only a rider")


def test_a_dual_action_is_two_of_speed_drift_and_shot_at_minus_one():
    game = road(90, blue("b", "car", 60, 52), profile="gun_car")
    game.refuses(stunt("drift_right", mph=80, and_fire=True), "any two")
    game.refuses(stunt("swerve_left", mph=80), "nothing else combines")
    game.refuses(c.Drive("a", 60, 80), "nothing else combines")
    game.refuses(c.Drive("a", and_fire=True), "free to fire anyway")
    game.refuses(stunt("drift_left", steer=15), "on a straight move")
    assert game.preview(stunt("drift_right", mph=80)).mph_after == 80
    roll = one(e.HazardRolled, game.play(stunt("drift_right", and_fire=True), SAFE)).rolled
    assert reasons(roll.modifiers) == {"10 mph over": 1, "handling": -4, "dual action": 1}
    game.until("a-driver").refuses(c.Aim("a-driver", "b"), "already acted")
    events = game.play(c.Fire("a-driver", "b"), 2)
    assert reasons(one(e.Shot, events).modifiers)["dual action"] == -1
    assert [each.action for each in only(e.Acted, game.events)] == ["drive"]
    assert game.until("a-driver").now == (1, 2)


def test_the_whole_chart_can_be_driven():
    game = road(360, profile="rocket")
    assert game.until_turn(2)["a"].position == cm(20 + 18 * 8, 50)


def test_a_vehicle_that_crosses_the_edge_is_gone_with_its_crew_and_is_one_loss():
    game = Game(red("a", "van", 6, heading=12, mph=60), red("b", "dummy", 50), FAR_AWAY, turn_limit=1)
    assert one(e.LeftTheTable, game.play(c.Drive("a"))).unit == "a"
    assert [unit.id for unit in game.state.units] == ["b", "far"]
    assert game.until_turn(2).state.ended == e.Ended("blue", 1, "turn_limit")


def test_an_objective_along_the_edge_is_reached_before_the_table_is_left():
    exit_ = Objective("Exit", "red", wall(0, 40, 1, 60).shape)
    game = Game(red("a", "car", 6, heading=12, mph=60), FAR_AWAY, objectives=(exit_,))
    assert one(e.Ended, game.play(c.Drive("a"))).winner == "red"


def test_a_rider_strikes_in_passing():
    game = Game(
        red("a", "bike", 20, mph=60, driver="fencer"),
        blue("b", "dummy", 25, 53),
        blue("wide", "dummy", 25, 46),
    )
    game.refuses(stunt("strike", target="wide"), "does not pass within 2.0 cm")
    assert one(e.Acted, game.play(stunt("strike", target="b"))) == e.Acted("a-driver", "fight")
    assert (game["a"].position, game.asked) == (cm(28, 50), ("b", "defend"))
    assert one(e.Wounded, game.play(c.Defend("b", False), 1, 2, TORSO)).damage == 1 + 4 - 2
