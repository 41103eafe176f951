"""Rules that turn on an angle, at the last heading of each case. A heading is 15 degrees."""

import pytest
from msgspec.structs import replace

from game.rules.collisions import is_alongside, kind_of, sideswiped
from game.rules.driving import travel_heading
from game.rules.vehicles import arcs, facing_toward
from tests.table import CATALOGUE, FIGURES, cm, red


def car(x=0, y=0, heading=0, mph=40):
    return red("car", "car", x, y, heading, mph).pieces(CATALOGUE)[1]


@pytest.mark.parametrize(("heading", "kind"), [(3, "shunt"), (4, "side"), (8, "side"), (9, "head_on")])
def test_the_kind_of_a_collision(heading, kind):
    assert kind_of(car(-8, 0, heading), car()) == kind


@pytest.mark.parametrize(("heading", "alongside"), [(3, True), (4, False), (8, False), (9, True)])
def test_flanks_meet_within_45_degrees_of_parallel(heading, alongside):
    assert is_alongside(car(0, 5, heading), car()) == alongside


@pytest.mark.parametrize(("heading", "mph"), [(3, 30), (9, 20)])
def test_a_sideswipe_costs_10_mph_or_20_if_oncoming(heading, mph):
    assert sideswiped(car(0, 5, heading), car(), True, FIGURES).mph == mph


def test_reversing_is_straight_back():
    assert travel_heading(replace(car(heading=2), reversing=True)) == 14


def test_a_car_s_own_guns_fire_within_45_degrees_of_its_sides():
    assert arcs(car(), None, FIGURES) == [(-9, -3), (3, 9)]


@pytest.mark.parametrize(("x", "y", "facing"), [(8, 3.6, "front"), (8, 3.61, "side"), (-8, 3.6, "rear")])
def test_the_diagonals_part_the_facings(x, y, facing):
    assert facing_toward(car(), cm(x, y)) == facing


def test_the_front_third_of_a_car_is_its_engine():
    van = red("van", "van", 0, 0).pieces(CATALOGUE)[1]
    spans = [edge for each in van.as_cover for edge in each.shape.bounds[::2]]
    assert spans == pytest.approx([-400, 133, 133, 400], abs=2)
