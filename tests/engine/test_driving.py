import math

import pytest

from game.board.shapes import gap
from game.engine import commands as c
from game.engine import events as e
from game.errors import IllegalCommandError
from tests.table import FAR_AWAY, Game, blue, cm, one, only, reasons, red, wall

AHEAD = c.Drive("a")
TORSO = 3


def road(mph, *others, profile="car", **more):
    """The car is 8 cm long with its nose at x = 24, and has 54 Hits and armour 3."""
    return Game(red("a", profile, 20, mph=mph), *others, FAR_AWAY, **more)


def phases_moved(game):
    phase, phases = 0, []
    for event in game.until_turn(2).events:
        phase = event.phase if isinstance(event, e.PhaseBegan) else phase
        phases += [phase] * (isinstance(event, e.Moved) and event.unit == "a")
    return phases


@pytest.mark.parametrize("steer", range(-45, 46, 15))
def test_a_move_pivots_about_the_rear_axle_and_goes_8_cm(steer):
    game = road(30).until("a", "drive")
    events = game.play(c.Drive("a", steer))
    angle, arm = math.radians(steer), 250 + 800
    assert game["a"].position == pytest.approx(
        (1750 + arm * math.cos(angle), 5000 + arm * math.sin(angle)), abs=1.5
    )
    assert game["a"].heading == steer // 15 % 24
    assert not only(e.Acted, events)


@pytest.mark.parametrize(
    "command", [c.Drive("a", 105), c.Drive("a", 10), c.Drive("a", 0, 91), c.Drive("a", 0, 19), c.Wait("a")]
)
def test_what_a_vehicle_at_60_cannot_do(command):
    with pytest.raises(IllegalCommandError):
        road(60).play(command)


def test_acceleration_stops_at_top_speed():
    with pytest.raises(IllegalCommandError, match="70 to 120"):
        road(110).play(c.Drive("a", 0, 121))


@pytest.mark.parametrize(("mph", "phases"), [(90, [1, 2, 3, 5, 6]), (20, [1]), (40, [1, 3])])
def test_a_change_of_speed_is_the_drivers_action_and_counts_from_the_next_phase(mph, phases):
    game = road(60)
    assert one(e.Acted, game.play(c.Drive("a", 0, mph))) == e.Acted("a-driver", "drive")
    assert phases_moved(game) == phases


def test_a_fast_vehicle_makes_its_moves_of_a_phase_together_with_one_action():
    game = road(140, red("b", "rocket", 20, 70, mph=130), profile="rocket")
    game.play(c.Drive("a", 0, 100))
    assert game.asked == ("a", "drive")
    with pytest.raises(IllegalCommandError, match="already acted"):
        game.play(c.Drive("a", 0, 90))
    assert phases_moved(game) == [1, 1, 2, 3, 5, 6]


def test_a_vehicle_stopped_mid_phase_loses_its_remaining_moves():
    assert phases_moved(road(260, profile="rocket", obstacles=[wall(34, 40, 35, 60)])) == [1, 1]


def test_moving_off_is_declared_at_upkeep_and_is_the_action_of_phase_one():
    game = road(0)
    game.refuses(c.MoveOff("a", 0), "1 to 20")
    game.refuses(c.MoveOff("a", 21), "1 to 20")
    began, acted = only((e.PhaseBegan, e.Acted), game.play(c.MoveOff("a", 20)))
    assert ("a", 1) in [(slot.unit, slot.factor) for slot in began.order]
    assert acted == e.Acted("a-driver", "drive")
    with pytest.raises(IllegalCommandError, match="already acted"):
        game.until("a", "drive").play(c.Drive("a", 0, 40))


def test_a_vehicle_can_reverse_away_from_a_wall_while_turning():
    game = road(0, obstacles=[wall(24, 40, 25, 60)])
    with pytest.raises(IllegalCommandError, match="1 to 10"):
        game.play(c.MoveOff("a", 20, reverse=True))
    game.play(c.MoveOff("a", 10, reverse=True))
    assert not only(e.Crashed, game.until("a", "drive").play(c.Drive("a", 45)))
    assert (game["a"].heading, game["a"].mph) == (3, 0)
    assert game["a"].position == pytest.approx(cm(9.5 + 1.77, 51.77), abs=1)


def test_a_crash_stops_the_vehicle_against_even_a_thin_wall_and_damages_it():
    game = road(60, obstacles=[wall(27, 40, 27.01, 60)])
    assert game.preview(AHEAD).travel.crash.outcomes[0].mine.blows == 3
    events = game.play(AHEAD, 1, 4, 6)
    assert (game["a"].position, game["a"].mph) == (cm(23, 50), 0)
    assert one(e.Damaged, events).damage == 3 * (1 + 4 + 6)  # each d6 + 3 - armour 3


def test_a_blow_that_armour_stops_takes_nothing_off_the_others():
    game = road(40, profile="gun_car", obstacles=[wall(27, 40, 28, 60)])
    assert one(e.Damaged, game.play(AHEAD, 1, 6)).damage == 3 * (0 + 4)


def test_a_pivot_into_a_wall_is_a_collision_on_the_spot():
    game = road(60, obstacles=[wall(10, 52, 40, 53)])
    assert one(e.Crashed, game.play(c.Drive("a", 45))).material == "brick"
    assert (game["a"].position, game["a"].heading) == (cm(20, 50), 0)


def test_a_wreck_stays_and_its_driver_fights_on_foot():
    game = road(120, obstacles=[wall(27, 40, 28, 60)])
    events = game.play(AHEAD, *[1] * 6, 2)
    assert one(e.Wrecked, events).unit == "a"
    assert game["a"] in game.state.units
    assert game["a-driver"].position[0] < 2700
    assert 0 <= gap(game["a"].base, game["a-driver"].base) <= 20
    assert game.until("a-driver", "walk").now == (1, 3)


@pytest.mark.parametrize(("dice", "damage"), [((5,), 0), ((4, 1, 1, 2, TORSO), 3)])
def test_a_pedestrian_in_the_path_dives_clear_or_is_run_down(dice, damage):
    game = road(60, blue("b", "vested", 28, 50.5))
    events = game.play(AHEAD, *dice)
    assert (one(e.Tested, events).needed, game["b"].damage) == (2 + 3, damage)
    assert game["a"].position == cm(28, 50)
    # The near edge of the path, plus its own radius, is 2.1 cm away; spots are tried every 2 mm.
    assert game["b"].position[1] >= 5260
    assert math.dist(game["b"].position, cm(28, 50.5)) <= 230


def test_a_driver_fires_the_mounted_gun_within_its_arc_after_steering():
    game = road(20, blue("b", "car", 60), blue("aside", "car", 40, 70), profile="gun_car").until("a-driver")
    assert game.now == (1, 1)
    with pytest.raises(IllegalCommandError, match="outside the gun's arc"):
        game.play(c.Fire("a-driver", "aside"))
    events = game.play(c.Fire("a-driver", "b"), 5, *[3] * 7)
    shot = one(e.Shot, events)
    assert (shot.unit, shot.band, shot.distance) == ("a-driver", "close", 2400)
    assert reasons(shot.modifiers) == {
        "medium weapon": 2,
        "unaimed": -2,
        "shooter moved": -1,
        "target is a car": 2,
    }
    assert (game["b"].damage, game["a"].guns[0].rounds) == (21 + 2 - 15, 7)


def test_a_driver_who_changes_speed_does_not_fire_in_that_phase():
    game = road(60, blue("b", "car", 70), profile="gun_car").until("a", "drive")
    game.play(c.Drive("a", 0, 50))
    assert game.until("a-driver").now == (1, 2)


def test_a_mounted_gun_cannot_be_dropped():
    game = road(0, blue("b", "car", 50), profile="gun_car").until("a-driver")
    assert one(e.Fumbled, game.play(c.Fire("a-driver", "b"), 1, 5)).result == "miss"


def test_with_its_rider_stunned_a_bike_runs_straight_on_and_slows():
    game = Game(red("a", "bike", 20, mph=40), blue("b", "fencer", 28, 54)).until("b", "walk")
    game.play(c.Charge("b", "a"))
    game.play(c.Defend("a-driver", False), 2, 1, TORSO, 1)
    game.until_turn(2)
    assert one(e.RanOn, game.events).driven is False
    assert (game["a"].position, game["a"].mph) == (cm(36, 50), 20)
