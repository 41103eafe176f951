"""The move order and the action order, each tie-break against all that rank below it."""

from itertools import permutations

import pytest

from game.board.geometry import offset
from game.engine.events import InitiativeSettled, PhaseBegan, RolledOff, Slot
from game.rules.order import Actor, Mover, in_front, move_order, why_acts_before, why_moves_before
from tests.table import Game, blue, cm, one, only, red


def movers(*units, **more):
    return [slot.unit for slot in only(PhaseBegan, Game(*units, **more).events)[0].order]


def test_the_higher_speed_factor_moves_first_even_on_foot():
    assert movers(red("car", "car", 30, mph=40), blue("runner", "sprinter", 10)) == ["runner", "car"]


def test_vehicles_move_before_pedestrians_of_the_same_factor():
    assert movers(red("runner", "sprinter", 30), blue("car", "car", 10, mph=41)) == ["car", "runner"]


def test_higher_mph_beats_being_in_front():
    assert movers(red("a", "car", 30, mph=55), blue("b", "car", 10, mph=60, driver="ace")) == ["b", "a"]


def test_being_in_front_beats_lower_skill():
    assert movers(red("a", "car", 10, mph=60), blue("b", "car", 30, mph=60, driver="ace")) == ["b", "a"]


@pytest.mark.parametrize(("heading", "first"), [(3, "ahead"), (21, "ahead"), (4, "behind"), (12, "behind")])
def test_in_front_is_told_only_within_45_degrees(heading, first):
    ahead = red("ahead", "car", 30, heading=heading, mph=60, driver="ace")
    assert movers(ahead, blue("behind", "car", 10, mph=60))[0] == first


def test_off_road_the_lower_driving_skill_moves_first():
    ahead = red("ahead", "car", 30, mph=60, driver="ace")
    assert movers(ahead, blue("behind", "car", 10, mph=60), ground=".") == ["behind", "ahead"]


def test_one_vehicle_off_road_is_enough_to_hide_who_leads():
    ahead = Mover("ahead", "car", 60, 3, 2, 9, cm(30, 0), 0, on_road=True)
    behind = Mover("behind", "car", 60, 3, 0, 1, cm(10, 0), 0, on_road=False)
    assert move_order([ahead, behind]) == [behind, ahead]


def test_among_pedestrians_the_higher_running_skill_moves_first():
    assert movers(red("jogger", "jogger", 30), blue("sprinter", "sprinter", 10)) == ["sprinter", "jogger"]


def test_among_pedestrians_speed_within_a_factor_counts_for_nothing():
    assert movers(red("slow", "guard", 30), blue("fast", "dummy", 10), dice=(8, 2)) == ["slow", "fast"]


@pytest.mark.parametrize(("profile", "mph"), [("dummy", 0), ("car", 60)])
def test_then_initiative_and_then_deployment(profile, mph):
    abreast = red("a", profile, 10, 40, mph=mph), blue("b", profile, 10, 60, mph=mph)
    assert movers(*abreast, dice=(3, 4)) == ["b", "a"]
    assert movers(*abreast, dice=(4, 4, 1, 10)) == ["a", "b"]  # though b wins the roll-off to act first


def test_three_vehicles_in_a_ring():
    # Along the mean of each pair's headings: a leads b (7.5 degrees), b leads c (30), c leads a (22.5).
    a = red("a", "car", 40, 30, heading=0, mph=60, driver="ace")
    b = red("b", "car", 30, 70, heading=1, mph=60)
    c = blue("c", "car", 60, 13, heading=3, mph=60, driver="ace")
    ring = [Mover(it.id, "car", 60, 3, 0, 0, it.position, it.heading, True) for it in (a, b, c)]
    assert [in_front(ring[n], ring[(n + 1) % 3]) for n in range(3)] == [True] * 3
    # b has the lowest skill; with b gone, c leads a.
    for deployed in permutations((a, b, c)):
        assert movers(*deployed) == ["b", "c", "a"]


def test_a_roundabout_is_entered_at_the_lowest_skill_and_then_runs_front_to_back():
    ring = [
        Mover(
            str(n), "car", 60, 3, 0 if n == 5 else 2, 0, offset((0, 0), 3 * n, 2000), (3 * n + 6) % 24, True
        )
        for n in range(8)
    ]
    assert "".join(mover.unit for mover in move_order(ring)) == "54321076"


def test_the_lowest_skill_is_taken_only_from_those_that_nobody_leads():
    lead = red("lead", "car", 30, mph=60, driver="ace")
    oncoming = blue("oncoming", "car", 90, heading=12, mph=60, driver="ace")
    assert movers(red("tail", "car", 10, mph=60), oncoming, lead) == ["oncoming", "lead", "tail"]


def test_the_order_says_what_it_was_read_from():
    game = Game(red("car", "rocket", 10, mph=125, driver="ace"), blue("runner", "sprinter", 10, 70))
    assert one(PhaseBegan, game.events).order == (
        Slot("car", "car", speed=125, factor=7, moves=2, skill=2),
        Slot("runner", "pedestrian", speed=24, factor=3, moves=1, skill=2),
    )


@pytest.mark.parametrize(
    ("first", "second", "dice"),
    [
        ("dummy", "solo", (4, 7)),  # high roll: 7 against 4 + 2
        ("solo", "dummy", (6, 5)),  # Combat Sense adds 2
        ("solo", "quick", (7, 5)),  # a tie goes to Combat Sense, before the larger die
        ("quick", "dummy", (5, 5)),  # then to the larger die
    ],
)
def test_initiative(first, second, dice):
    game = Game(red("second", second, 10), blue("first", first, 30), dice=dice)
    assert one(InitiativeSettled, game.events).order == ("first", "second")
    assert not only(RolledOff, game.events)


def test_a_roll_off_is_rolled_again_among_those_still_tied():
    game = Game(
        red("a", "dummy", 10), red("b", "dummy", 20), blue("c", "dummy", 30), dice=(5, 5, 5, 7, 2, 7, 3, 4)
    )
    assert one(InitiativeSettled, game.events).order == ("c", "a", "b")


@pytest.mark.parametrize(
    ("skill", "initiative", "why"),
    [
        (0, 5, "lower driving skill, 0 against 1"),
        (2, 5, "that one waits for a vehicle in front of it"),
        (1, 6, "higher initiative"),
        (1, 5, "it was deployed first"),
    ],
)
def test_why_one_of_two_abreast_moves_first(skill, initiative, why):
    first = Mover("first", "car", 60, 3, skill, initiative, cm(10, 0), 0, True)
    assert why_moves_before(first, Mover("second", "car", 60, 3, 1, 5, cm(10, 9), 0, True)) == why


@pytest.mark.parametrize(
    ("die", "why"), [(10, "the larger Action die breaks the tie"), (8, "it won the tie")]
)
def test_why_one_of_two_with_one_initiative_acts_first(die, why):
    assert why_acts_before(Actor("first", 5, 0, die), Actor("second", 5, 0, 8)) == why
