"""Dark Future's tables for a vehicle that is out of control, row by row."""

import pytest

from game.rules.control import Grip, spin_of, tumble_terms
from game.rules.rolls import Modifier
from tests.table import FIGURES


@pytest.mark.parametrize("total", range(2, 15))
def test_a_spin(total):
    degrees = 45 * (total // 2) if total <= 7 else min(360, 180 + 45 * (total - 8))
    assert spin_of(total, FIGURES) == (degrees, 20 if total <= 7 else 30 if total == 8 else 40)


def test_a_tumble_is_worse_with_each_speed_factor_up_to_6():
    added = [tumble_terms(1, mph, False, FIGURES)[0].value for mph in range(20, 141, 20)]
    assert added == [-4, -2, 0, 2, 3, 4, 4]


@pytest.mark.parametrize(
    ("handling", "optimum", "adverse"),
    [(5, (-5, "handling"), (-3, "drive skill")), (1, (-3, "drive skill"), (-1, "handling"))],
)
def test_optimum_control_is_the_higher_and_adverse_the_lower(handling, optimum, adverse):
    grip = Grip("car", handling, skill=3, braking=40)
    assert (grip.optimum(), grip.adverse()) == (Modifier(*optimum), Modifier(*adverse))
