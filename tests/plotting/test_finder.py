"""The route finder. A move is 8 cm, a drift 2 cm, and every 20 mph is one move a turn."""

from game.engine.queries import as_drive
from game.plotting.finder import Finder
from game.plotting.forecast import forecast
from tests.table import FAR_AWAY, Game, blue, cm, patch, red, wall


def finder(*others, mph=60, **more):
    game = Game(red("car", "car", 100, mph=mph), *(others or [FAR_AWAY]), **more)
    return Finder(game.state, game.state.vehicles["car"])


def test_a_spot_in_reach_is_driven_to_at_the_present_speed_and_the_next_lane_by_a_drift():
    route = finder(mph=80).to(cm(132, 52))  # too fast to steer safely
    assert (route.pose[0], route.mph) == (cm(132, 52), 80)
    assert [leg.move.manoeuvre for leg in route.legs if leg.move.manoeuvre] == ["drift_right"]


def test_it_speeds_up_for_a_spot_beyond_the_turn_unless_a_speed_is_chosen():
    quick, steady = finder().to(cm(132, 50)), finder().to(cm(132, 50), mph=60)
    assert (quick.mph, quick.legs[-1].moment.turn) == (80, 1)
    assert (steady.mph, steady.legs[-1].moment.turn) == (60, 2)


def test_it_brakes_for_a_sharp_bend_and_takes_the_risk_only_if_told_to():
    careful, reckless = finder(mph=80).to(cm(130, 62)), finder(mph=80).to(cm(130, 62), mph=80)
    assert careful.mph < 80
    assert max(leg.move.risk for leg in careful.legs) == 0
    assert (reckless.mph, any(leg.move.risk for leg in reckless.legs)) == (80, True)


def test_it_goes_round_a_wall_by_moves_that_the_forecast_agrees_with_whatever_was_asked_before():
    fresh, used = (finder(mph=40, obstacles=[wall(124, 48, 126, 52)]) for _ in range(2))
    used.to(cm(130, 60))
    route = fresh.to(cm(156, 50))
    moves = [leg.move for leg in route.legs]
    assert (route.pose[0][0] > cm(150, 0)[0], any(move.meets for move in moves)) == (True, False)
    assert [leg.move for leg in used.to(cm(156, 50)).legs] == moves
    legs = forecast(fresh.state, fresh.vehicle, [as_drive("car", move) for move in moves])
    assert [leg.move for leg in legs] == moves


def test_it_crosses_oil_that_is_safe_at_its_speed_and_at_a_chosen_speed_takes_the_roll():
    slick = [patch("oil", 110, 114, 20, 80)]  # safe up to 60 mph, in a straight line
    safe, told = finder(patches=slick).to(cm(124, 50)), finder(mph=80, patches=slick).to(cm(132, 50), mph=80)
    assert (safe.pose[0], max(leg.move.risk for leg in safe.legs)) == (cm(124, 50), 0)
    assert (told.pose[0], any(leg.move.risk for leg in told.legs)) == (cm(132, 50), True)


def test_it_avoids_an_enemy_unless_that_is_the_target():
    found = finder(blue("prey", "car", 116, mph=20))
    assert not any(leg.move.meets for leg in found.onward().legs)
    assert found.to(cm(124, 50), target="prey").legs[-1].move.meets == ("prey",)


def test_a_slow_car_turns_round_for_a_spot_behind_it():
    assert finder(mph=20).to(cm(80, 50)).pose[0][0] < cm(86, 0)[0]


def test_a_spot_off_the_table_does_not_lead_off_it():
    legs = finder().to(cm(140, 500)).legs
    assert legs
    assert not any(leg.plan.travel.swept.leaves for leg in legs)
