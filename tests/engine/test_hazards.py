"""The car has handling 4 and braking 40, the bike handling 6, and a driver's skill is 2, or an ace's 4."""

from fractions import Fraction

import pytest

from game.engine import commands as c
from game.engine import events as e
from game.engine.core import dispatch
from game.engine.core.referee import Referee
from game.rules.dice import Dice
from tests.table import FAR_AWAY, Game, blue, cm, one, only, patch, reasons, red, wall

AHEAD, TURN = c.Drive("a"), c.Drive("a", 45)
TORSO = 3


def road(mph, *others, profile="car", driver=None, **more):
    return Game(red("a", profile, 20, mph=mph, driver=driver), *others, FAR_AWAY, **more).until("a", "drive")


@pytest.mark.parametrize(
    ("face", "outcome", "mph"), [(1, "safe", 60), (2, "panic", 55), (5, "panic", 40), (6, "lost", 60)]
)
def test_the_hazard_roll(face, outcome, mph):
    # A d6, +3 for 30 mph over, -4 for handling.
    game = road(60)
    assert (game.preview(TURN).risk.panic, game.preview(TURN).risk.lost) == (Fraction(4, 6), Fraction(1, 6))
    events = game.play(TURN, face)
    assert only(e.HazardRolled, events)[0].outcome == outcome
    assert bool(only(e.ControlLost, events)) == (outcome == "lost")
    assert outcome == "lost" or game["a"].mph == mph


def test_part_of_ten_counts_and_the_better_of_handling_and_skill_is_taken():
    roll = one(e.HazardRolled, road(41, profile="van", driver="ace").play(TURN, 1)).rolled
    assert reasons(roll.modifiers) == {"11 mph over": 2, "drive skill": -4}


def test_panic_costs_the_driver_s_action_and_any_acceleration_but_not_braking():
    game = road(60, blue("b", "car", 60, 90), profile="gun_car")
    game.play(TURN, 2)
    assert game.until("a-driver").now == (1, 2)
    for declared, mph in ((80, 55), (30, 30), (20, 20)):
        game = road(60)
        game.play(c.Drive("a", 45, declared), 2)
        assert game["a"].mph == mph


def test_braking_harder_than_the_brakes_can_loses_control():
    game = road(60).change("a", braked=25)
    assert only(e.HazardRolled, game.play(TURN, 5))[0].outcome == "lost"  # 20 more would make 45
    game = road(60).change("a", braked=20)
    assert only(e.HazardRolled, game.play(TURN, 5))[0].outcome == "panic"


@pytest.mark.parametrize(
    ("setting", "command", "name", "safe"),
    [
        ({"ground": "."}, AHEAD, "off road", 60),
        ({"ground": "s"}, AHEAD, "sand", 30),
        ({"ground": "d"}, AHEAD, "debris", 10),
        ({"patches": (patch("sand", 26, 30),)}, AHEAD, "sand", 30),
        ({"patches": (patch("debris", 26, 30),)}, AHEAD, "debris", 10),
        ({"patches": (patch("smoke", 26, 30),)}, AHEAD, "smoke", 60),
        ({"patches": (patch("oil", 26, 30),)}, AHEAD, "oil", 60),
        ({"patches": (patch("oil", 26, 30),)}, c.Drive("a", 15), "oil", 30),
        ({"patches": (patch("mines", 26, 30),)}, AHEAD, "mines", 50),
    ],
)
def test_each_kind_of_ground_has_its_safe_speed(setting, command, name, safe):
    assert not only(e.HazardRolled, road(safe, **setting).play(command, *[1] * 7 * (name == "mines")))
    rolled = only(e.HazardRolled, road(safe + 1, **setting).play(command, 1))[0]
    assert (rolled.hazard, rolled.safe_mph, rolled.outcome) == (name, safe, "safe")


def test_several_hazards_come_highest_first_with_oil_last_and_oil_costs_handling():
    slicks = tuple(patch("oil", x, x + 1, 48, 56) for x in (25, 26, 27))
    events = road(61, ground=".", patches=slicks, driver="ace").play(c.Drive("a", 30), 1, 1, 1)
    assert [each.hazard for each in only(e.HazardRolled, events)][:3] == ["off road", "30 degree turn", "oil"]
    roll = only(e.HazardRolled, road(61, profile="bike", patches=slicks).play(AHEAD, 1))[0].rolled
    assert reasons(roll.modifiers)["handling"] == -(6 - 2)


def test_debris_takes_3_off_a_bike_s_handling():
    roll = one(e.HazardRolled, road(20, profile="bike", ground="d").play(AHEAD, 1)).rolled
    assert reasons(roll.modifiers)["handling"] == -3


def test_the_risk_shown_is_the_risk_rolled():
    game = road(70, ground=".", patches=(patch("oil", 26, 30, 48, 56),))
    plan, lost, panicked = dispatch.plan(game.state, c.Drive("a", 30)), 0, 0
    for seed in range(4000):
        referee = Referee(game.state, Dice(seed))
        plan.carry_out(referee)
        lost += referee.state.vehicles["a"].out_of_control
        panicked += not referee.state.vehicles["a"].out_of_control and referee.state.vehicles["a"].mph < 70
    assert 0 < plan.risk.lost < plan.risk.panic
    assert (lost / 4000, panicked / 4000) == pytest.approx((plan.risk.lost, plan.risk.panic), abs=0.025)


def test_a_mine_strikes_the_floor_once_and_a_patch_is_met_once():
    game = road(40, profile="van", patches=(patch("mines", 25, 27), patch("spikes", 25, 27)))
    events = game.play(AHEAD, *[2] * 7, 1)
    assert one(e.Damaged, events).damage == 14 - 5
    assert [each.kind for each in game.state.patches] == ["spikes"]
    assert len(only(e.SpikesCrossed, game.until_turn(2).events)) == 1


@pytest.mark.parametrize(
    ("mph", "faces", "result"), [(20, (), None), (21, (5,), None), (21, (6, 4), "split_tyre")]
)
def test_spikes_find_a_tyre_on_a_6_above_20_mph(mph, faces, result):
    events = road(mph, patches=(patch("spikes", 25, 27),)).play(AHEAD, *faces)
    assert len(only(e.SpikesCrossed, events)) == len(faces[:1])
    assert [each.result for each in only(e.CriticalHit, events)] == [result] * bool(result)


def test_a_wire_unseats_a_rider_who_does_not_duck_and_a_car_snaps_it():
    wire = {"patches": (patch("wire", 25, 25.2),)}
    assert not only(e.BailedOut, road(40, profile="bike", **wire).play(AHEAD, 7))
    game = road(40, profile="bike", **wire)
    assert one(e.BailedOut, game.play(AHEAD, 6, 1, TORSO)).how == "thrown"
    assert (game.until_turn(3)["a"].mph, game["a"].position) == (0, cm(36, 50))
    assert one(e.PatchCleared, road(40, **wire).play(AHEAD)).patch.kind == "wire"


def out_of_control(mph, *faces, profile="car", others=(), **more):
    """The game just after its first move out of control, from (20, 50); the roll is d6 + factor - 2."""
    game = Game(
        red("a", profile, 12, mph=mph), red("clock", "shave", 200), blue("b", "dummy", 205), *others, **more
    )
    game.until("a", "drive").play(AHEAD)
    game.until("clock")
    while not (game.state.phase + 1 in (2, 3) and (game.state.phase == 2 or mph > 80)):
        game.default_command()
        game.until("clock")
    game.change("a", out_of_control=True).change("a-driver", fighting_for_control=True)
    return game, game.play(c.Wait("clock"), *faces)


def test_on_1_or_less_control_is_regained_before_the_move():
    game, events = out_of_control(40, 1)
    assert (one(e.ControlRolled, events).result, game.asked) == ("recover", ("a", "drive"))


@pytest.mark.parametrize(
    ("faces", "y", "mph", "still_lost"),
    [((1, 2), 50, 55, False), ((3, 1, 3), 48, 50, True), ((4, 5, 4), 52, 50, True)],
)
def test_a_skid_goes_straight_on_an_even_roll_and_a_lane_over_on_an_odd(faces, y, mph, still_lost):
    game, events = out_of_control(60, *faces)
    assert (game["a"].position, game["a"].mph, game["a"].out_of_control) == (cm(28, y), mph, still_lost)
    assert (len(only(e.Moved, events)), len(only(e.Skidded, events))) == (1, 1)
    assert game["a-driver"].fighting_for_control == still_lost
    assert game.dice.sizes[: len(faces)] == [6] * len(faces)


@pytest.mark.parametrize(("face", "degrees", "mph"), [(1, 90, 40), (4, 135, 40), (5, 180, 30), (6, 225, 20)])
def test_a_spin_turns_and_slows_by_a_d6_and_the_speed_factor(face, degrees, mph):
    game, events = out_of_control(60, 5, face, 6)
    assert (one(e.Spun, events).degrees, game["a"].heading, game["a"].mph) == (degrees, degrees // 15, mph)


def test_a_spin_slides_on_the_way_it_was_going_until_it_stops():
    game, _ = out_of_control(60, 5, 1, 6)
    while game["a"].mph:
        game.default_command()
    assert game["a"].position[1] == 5000
    assert (len(only(e.ControlRolled, game.events)), game["a"].out_of_control, game["a"].sliding) == (
        1,
        False,
        None,
    )


def test_a_spin_turns_only_as_far_as_there_is_room_and_scatters_those_on_foot():
    _, events = out_of_control(60, 5, 1, 6, obstacles=[wall(10, 53.2, 60, 54)])
    assert one(e.Spun, events).degrees == 15
    _, events = out_of_control(60, 5, 1, 6, 8, others=[blue("near", "dummy", 28, 54)])
    assert one(e.Dived, events).unit == "near"


def test_a_car_that_rolls_is_a_wreck_and_its_crew_are_hurt():
    # 6 + 4 - 2 is 8. The tumble is a d6, +2 for the speed and -3 for the belt, doubled.
    game, events = out_of_control(80, 6, 2, TORSO, 2)
    assert (game["a"].wrecked, game["a-driver"].damage, game["a-driver"].aboard) == (True, 2, None)
    assert only(e.RolledOver, events)


@pytest.mark.parametrize(
    ("mph", "faces", "wrecked", "damage"),
    [(60, (5, 1, TORSO, 5), False, 2), (90, (3, 1, TORSO, 6, 2), True, 8)],
)
def test_a_bike_rolls_on_6_throws_its_rider_and_survives_up_to_80(mph, faces, wrecked, damage):
    game, _ = out_of_control(mph, *faces, profile="bike")
    assert (game["a"].wrecked, game["a"].mph, game["a-driver"].damage, game["a-driver"].prone) == (
        wrecked,
        0,
        damage,
        True,
    )
    if not wrecked:
        assert game["a"].damage == 3 * (5 + 1 - 2)
        game.until("a-driver").play(c.GetIn("a-driver", "a"))
        assert game.until("a", "move_off").state.turn == 2


@pytest.mark.parametrize(("mph", "wrecked"), [(80, False), (81, True)])
def test_a_bike_that_rolls_at_81_mph_is_a_wreck_with_no_blow_struck(mph, wrecked):
    game, _ = out_of_control(mph, 6, 1, TORSO, 6, 2, profile="bike")
    assert (game["a"].wrecked, bool(game["a"].damage)) == (wrecked, not wrecked)


def test_with_nobody_at_the_wheel_control_is_2_harder_to_regain():
    game = road(60, red("other", "dummy", 200))
    game.play(AHEAD)
    game.change("a", out_of_control=True).change("a-driver", stunned_through=9).until_turn(2)
    assert reasons(only(e.ControlRolled, game.events)[0].rolled.modifiers) == {
        "speed factor": 3,
        "no driver": 2,
    }


def test_a_side_that_has_passed_is_still_asked_before_a_hazard():
    game = road(60, patches=(patch("sand", 34, 38),))
    game.play(c.PassTurn("red"))
    assert (game.until("a", "drive").now, game["a"].position) == ((1, 3), cm(28, 50))
