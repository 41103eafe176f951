"""Cars have 54 Hits and armour 3, bikes 27 and 2. A blow is d6 + rating - armour, tripled."""

from fractions import Fraction
from itertools import combinations, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.board.shapes import crosses, overlaps
from game.bots.random_bot import RandomBot
from game.engine import Match
from game.engine import commands as c
from game.engine import events as e
from game.engine.apply import apply
from tests.table import FAR_AWAY, Game, blue, one, only, reasons, red, scenario, wall

AHEAD, SWIPE = c.Drive("a"), c.Drive("a", manoeuvre="sideswipe", target="b")
TORSO, INTACT = 3, 2  # a wreck that does not explode


def meeting(mph, theirs, x=32, y=50, heading=0, mine="car", other="car"):
    return Game(red("a", mine, 20, mph=mph), blue("b", other, x, y, heading, theirs), FAR_AWAY).until(
        "a", "drive"
    )


def state_of(game):
    return [(game[key].damage, game[key].mph) for key in "ab"]


def test_head_on_each_takes_the_sum_of_the_factors_and_both_stop():
    game = meeting(60, 20, heading=12)
    assert one(e.Crashed, game.play(AHEAD, *[1] * 4, *[2] * 4)).kind == "head_on"
    assert state_of(game) == [(3 * 4 * (1 + 4 - 3), 0), (3 * 4 * (2 + 4 - 3), 0)]


def test_into_something_still():
    game = meeting(60, 0)
    assert one(e.Crashed, game.play(AHEAD, *[1] * 3, *[2] * 3)).kind == "obstacle"
    assert state_of(game) == [(9, 0), (18, 0)]


def test_a_shunt_averages_the_speeds_and_the_one_in_front_does_not_panic():
    game = meeting(80, 20)
    events = game.play(AHEAD, 4, 6, 2, 3)  # a hazard roll each, at 50 mph; then one blow each at +3
    assert one(e.Crashed, events).kind == "shunt"
    assert [(each.unit, each.rolled.total, each.outcome) for each in only(e.HazardRolled, events)] == [
        ("a", 1, "panic"),
        ("b", 3, "safe"),
    ]
    assert state_of(game) == [(6, 45), (9, 50)]
    assert {each.safe_mph for each in only(e.HazardRolled, events)} == {40}


def test_a_shunt_at_equal_factors_does_no_damage():
    game = meeting(40, 22)
    assert not only(e.Struck, game.play(AHEAD))
    assert state_of(game) == [(0, 31), (0, 31)]


def test_a_side_impact_stops_the_rammer_and_unsettles_the_other():
    game = meeting(60, 30, heading=6)
    events = game.play(AHEAD, 1, *[1] * 3, *[2] * 3)
    assert (one(e.Crashed, events).kind, one(e.HazardRolled, events).safe_mph) == ("side", 20)
    assert state_of(game) == [(9, 0), (18, 30)]


def test_each_is_struck_on_the_armour_of_the_facing_that_meets():
    events = meeting(60, 20, heading=6, mine="van", other="van").play(AHEAD, *[2] * 6)
    assert [
        reasons(each.modifiers).keys() - {"speed", "to make it x3"} for each in only(e.Struck, events)
    ] == [
        {"front armour"},
        {"side armour"},
    ]
    assert [each.damage for each in only(e.Struck, events)] == [3 * 3 * (2 + 3 - 4), 3 * 3 * (2 + 3 - 2)]


@pytest.mark.parametrize(
    ("faces", "damage"), [((3, 3, 1, 5), (0, 9)), ((3, 4, 1, 1, 4, 5), (6, 9)), ((3, 5, 1, 4), (6, 0))]
)
def test_a_sideswipe_is_a_contest_in_which_the_rammer_has_1_and_a_tie_hurts_both(faces, damage):
    game = meeting(80, 60, x=28, y=55)
    assert [each.chance for each in game.preview(SWIPE).travel.crash.outcomes.values()] == [
        Fraction(21, 36),
        Fraction(5, 36),
        Fraction(10, 36),
    ]
    assert one(e.Acted, game.play(SWIPE, *faces)).action == "drive"
    assert state_of(game) == [(damage[0], 70), (damage[1], 50)]


def test_an_opposed_sideswipe_is_at_the_sum_and_costs_20():
    game = meeting(70, 50, x=28, y=55, heading=12)
    events = game.play(SWIPE, 6, 1, 1, 1, 2)
    assert [(each.unit, each.safe_mph) for each in only(e.HazardRolled, events)] == [("a", 40), ("b", 20)]
    assert state_of(game) == [(0, 50), (3 * (2 + 7 - 3), 30)]


def test_drifting_into_a_flank_is_a_sideswipe_without_the_rammer_s_bonus():
    events = meeting(40, 20, x=28, y=55).play(c.Drive("a", manoeuvre="drift_right"), 6, 1, 1)
    assert (one(e.Crashed, events).kind, reasons(one(e.Contested, events).rolled.modifiers)) == (
        "sideswipe",
        {"handling": 4},
    )


def test_who_can_be_sideswiped():
    meeting(60, 40, x=28, y=55.7).refuses(SWIPE, "does not end alongside")
    meeting(60, 40, x=28, y=57, heading=6).refuses(SWIPE, "does not end alongside")
    meeting(60, 40, x=28, y=54, mine="bike").refuses(SWIPE, "a bike cannot ram a car")
    game = meeting(60, 40, x=28, y=54, other="bike")
    assert not only(e.Contested, game.play(SWIPE, 3))
    assert state_of(game) == [(0, 50), (3 * (3 + 1 - 2), 30)]


def test_a_bike_that_meets_a_car_head_on_is_out_and_the_car_loses_30_and_control():
    game = meeting(60, 20, x=30, heading=12, other="bike")
    assert game.preview(AHEAD).risk.lost == 1
    events = game.play(AHEAD, 1, 5, TORSO, 1, INTACT)
    assert [type(each) for each in only((e.ControlLost, e.Shoved, e.BailedOut, e.Wrecked), events)][:4] == [
        e.ControlLost,
        e.Shoved,
        e.BailedOut,
        e.Wrecked,
    ]
    assert only(e.SpeedChanged, events)[0] == e.SpeedChanged("a", 30, "crash")
    assert [each.damage for each in only(e.Struck, events)][:3] == [
        3 * (1 + 4 - 3),
        2 * (5 - 4),
        3 * (1 + 4 - 2),
    ]


def test_a_shunted_bike_takes_the_car_s_speed_and_loses_control():
    events = meeting(60, 20, x=30, other="bike").play(AHEAD, 2, 2)
    assert [(each.unit, each.mph) for each in only(e.SpeedChanged, events)][:2] == [("a", 50), ("b", 60)]
    assert only(e.ControlLost, events)[0].unit == "b"


@pytest.mark.parametrize(
    ("heading", "kind", "mph"), [(1, "scrape", 40), (2, "scrape", 40), (4, "obstacle", 0)]
)
def test_a_wall_met_at_a_shallow_angle_is_a_scrape(heading, kind, mph):
    game = Game(red("a", "car", 20, heading=heading, mph=60), FAR_AWAY, obstacles=[wall(5, 54.5, 90, 56)])
    assert one(e.Crashed, game.play(AHEAD, 2, 2)).kind == kind
    assert (game["a"].mph, game["a"].heading) == (mph, 0 if mph else heading)
    assert not mph or game["a"].damage == 3 * (2 + 3 - 3)


def test_a_rider_who_hits_a_wall_is_thrown():
    game = Game(red("a", "bike", 20, mph=60), FAR_AWAY, obstacles=[wall(27, 40, 28, 60)])
    assert one(e.BailedOut, game.play(AHEAD, 1, TORSO, 1, 1, 1)).how == "thrown"
    assert (game["a-driver"].damage, game["a"].damage, game["a"].wrecked) == (2, 18, False)


@pytest.mark.parametrize(("mph", "thrown"), [(20, False), (21, True)])
def test_a_rider_keeps_the_saddle_only_at_the_lowest_speed_factor(mph, thrown):
    game = Game(red("a", "bike", 20, mph=mph), FAR_AWAY, obstacles=[wall(27, 40, 28, 60)]).until("a", "drive")
    assert bool(only(e.BailedOut, game.play(AHEAD, 1))) == thrown


def test_a_wreck_is_an_obstacle_and_cover_and_its_engine_block_is_better_cover():
    units = (
        red("a", "shave", 10),
        blue("b", "dummy", 19),
        blue("c", "dummy", 19, 56),
        red("hulk", "van", 16, 51, 6),
    )
    game = Game(*units).change("hulk", wrecked=True).until("a")
    covers = [[each.material for each in game.preview(c.Aim("a", key)).shot.sight.low_cover] for key in "bc"]
    assert covers == [["car"], ["engine"]]


FENCES = wall(60, 0, 60.02, 70), wall(20, 30, 110, 30.02), wall(100, 45, 100.02, 100, "low")


@settings(max_examples=40)
@given(
    st.integers(0, 10_000),
    st.lists(st.tuples(st.integers(0, 23), st.integers(0, 110)), min_size=6, max_size=6),
    st.integers(1, 360),
)
def test_in_random_driving_bases_never_overlap_or_cross_a_wall(seed, starts, fastest):
    profiles = "car", "bike", "van", "car", "bike", "gun_car"
    units = [
        (red, blue)[n % 2](f"v{n}", profile, 30 + 22 * (n % 3), 42 + 14 * (n // 3), heading, min(100, mph))
        for n, (profile, (heading, mph)) in enumerate(zip(profiles, starts, strict=True))
    ]
    units += [
        red("fast", "rocket", 10, 49, 0, fastest),
        *(blue(f"p{n}", "dummy", 40 + 9 * n, 49) for n in range(4)),
    ]
    match, bot = Match.start(scenario(*units, obstacles=FENCES, turn_limit=2), seed), RandomBot(seed)
    while match.pending:
        state = match.state
        for event in match.play(bot.choose(match)):
            before, state = state, apply(state, event)
            if isinstance(event, e.Moved | e.Skidded | e.Shoved | e.Spun) and event.unit in state.vehicles:
                moved = state.vehicles[event.unit]
                path = getattr(event, "path", (before.vehicles[event.unit].position, moved.position))
                in_the_way = [*(fence.shape for fence in FENCES), *state.bases_but(moved)]
                assert not any(crosses(shape, *leg) for shape in in_the_way for leg in pairwise(path))
        assert not any(overlaps(a.base, b.base) for a, b in combinations(state.units, 2))
        assert all(state.board.holds(u.base) and not state.board.obstacle_under(u.base) for u in state.units)
