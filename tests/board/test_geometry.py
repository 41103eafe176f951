import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.board.geometry import degrees_between, heading_toward, offset
from game.board.paths import Footing, path_length
from game.board.shapes import Shape, box, circle, gap, overlaps, shifted
from game.board.sight import Outlook
from tests.table import board, cm, wall


@pytest.mark.parametrize("heading", range(24))
def test_the_heading_table_agrees_with_trigonometry(heading):
    angle = math.radians(15 * heading)
    point = offset((0, 0), heading, 100_000)
    assert point == pytest.approx((100_000 * math.cos(angle), 100_000 * math.sin(angle)), abs=1)
    assert heading_toward((0, 0), point) == heading


@given(st.integers(-5000, 5000), st.integers(-5000, 5000))
def test_the_heading_toward_a_point_is_within_half_a_step_of_its_bearing(x, y):
    bearing = math.degrees(math.atan2(y, x))
    assert abs((15 * heading_toward((0, 0), (x, y)) - bearing + 180) % 360 - 180) <= 7.501


def test_a_shifted_shape_takes_its_bounds_with_it():
    moved = shifted(Shape(((0, 0), (40, 10)), 5), (100, -20))
    assert (moved.points, moved.bounds) == (((100, -20), (140, -10)), (95, -25, 145, -5))


def test_angles_go_the_short_way_round():
    assert [degrees_between(23, other) for other in (23, 1, 20, 11)] == [0, 30, 45, 180]


def test_a_gap_is_between_the_nearest_points():
    car = box((0, 0), 0, 800, 360)
    assert gap(circle((0, 0), 80), circle((300, 400), 80)) == 500 - 160
    assert gap(car, circle((1000, 0), 80)) == 1000 - 400 - 80
    assert gap(car, circle((400 + 300, 180 + 400), 80)) == 500 - 80
    assert gap(car, box((0, 0), 6, 800, 360)) == 0  # a cross, with no corner inside the other


def test_touching_is_not_overlapping():
    car = box((0, 0), 0, 800, 360)
    assert not overlaps(car, box((800, 0), 0, 800, 360))
    assert overlaps(car, box((799, 0), 0, 800, 360))
    assert not overlaps(car, circle((480, 0), 80))
    assert overlaps(car, circle((479, 0), 80))
    assert overlaps(car, circle((0, 0), 1))


@given(st.integers(0, 23), st.integers(-900, 900), st.integers(-900, 900))
def test_the_gap_to_a_turned_box_is_that_in_the_boxs_own_frame(heading, x, y):
    angle = math.radians(15 * heading)
    along, across = x * math.cos(angle) + y * math.sin(angle), y * math.cos(angle) - x * math.sin(angle)
    expected = math.hypot(max(0, abs(along) - 400), max(0, abs(across) - 180)) - 80
    assert gap(box((0, 0), heading, 800, 360), circle((x, y), 80)) == pytest.approx(max(0, expected), abs=2)


def look(table, a, b):
    return Outlook(table, circle(cm(*a), 80), circle(cm(*b), 80), [], over=200, brink=400).clear_line


def test_full_cover_blocks_sight_even_along_a_seam():
    assert look(board(wall(20, 40, 22, 50), wall(20, 50, 22, 60)), (10, 50), (30, 50)) is None


def test_low_cover_shields_whoever_is_behind_it_and_not_the_one_in_the_open():
    crate = wall(27, 48, 28, 52, "low", "wood")
    assert look(board(crate), (10, 50), (29.5, 50)).low_cover == (crate,)
    assert look(board(crate), (29.5, 50), (10, 50)).low_cover == ()
    assert look(board(crate), (40, 50), (10, 50)).low_cover == (crate,)


def test_a_corner_half_hides_a_target_who_can_lean_out_and_see_all():
    house = wall(26, 40, 28, 50.3)
    assert look(board(house), (10, 50), (29, 50)).corner == house
    assert look(board(house), (29, 50), (10, 50)).corner is None


@given(st.tuples(*[st.integers(100, 400)] * 4))
def test_sight_is_mutual(spots):
    table = board(wall(20, 20, 24, 30), wall(28, 12, 29, 22))
    a, b = (spots[0] / 10, spots[1] / 10), (spots[2] / 10, spots[3] / 10)
    assert (look(table, a, b) is None) == (look(table, b, a) is None)


def test_a_path_goes_round_a_wall_and_is_measured_along_the_way():
    screen = wall(11.9, 48.5, 12.1, 51.5)
    path = Footing(board(screen), circle(cm(10, 50), 80), 800, []).path_to(cm(14, 50))
    # Two legs to a point 0.8 cm clear of the wall's end are the least it could be.
    assert 2 * math.hypot(200, 230) <= path_length(path) <= 680
    assert not any(overlaps(Shape(path[leg : leg + 2], 80), screen.shape) for leg in range(len(path) - 1))


def test_there_is_no_path_when_the_way_round_is_too_long_or_off_the_table():
    ground = Footing(board(wall(2.9, 45, 3.1, 55)), circle(cm(1, 50), 80), 800, [circle(cm(1, 53), 80)])
    assert ground.path_to(cm(5, 50)) is None
    assert ground.path_to(cm(0.5, 50)) is None
    assert ground.path_to(cm(1, 52)) is None
    assert ground.path_to(cm(1, 42)) == (cm(1, 50), cm(1, 42))
