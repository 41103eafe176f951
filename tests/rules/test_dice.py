import hashlib
from collections import Counter
from fractions import Fraction

import pytest

from game.rules.armour import layered
from game.rules.dice import Dice
from game.rules.rolls import Modifier, Roll, contest_chance
from game.rules.wounds import wound_level


def test_the_nth_roll_is_the_documented_function_of_seed_and_n():
    expected = [int(hashlib.sha256(b"42:%d" % n).hexdigest(), 16) % 10 + 1 for n in range(20)]
    assert list(Dice(42).roll_many(20, 10)) == expected
    assert Dice(42, used=13).roll(10) == expected[13]


@pytest.mark.parametrize("sides", [6, 8, 10])
def test_dice_are_fair(sides):
    counts = Counter(Dice(7).roll_many(2000 * sides, sides))
    assert sorted(counts) == list(range(1, sides + 1))
    assert sum((count - 2000) ** 2 / 2000 for count in counts.values()) < 27.9  # chi-square, p = 0.001


def test_equalling_the_difficulty_succeeds():
    assert Roll(8, (Modifier(1, "cybernetics"),)).chance(4) == Fraction(6, 8)


def test_contest_odds_leave_out_the_ties():
    assert contest_chance(Roll(6), Roll(6)) == Fraction(1, 2)
    assert contest_chance(Roll(8), Roll(6)) == Fraction(27, 42)  # of 48 throws 6 tie and 15 lose


def test_wound_levels():
    levels = ["unhurt"] + ["light"] * 3 + ["serious"] * 3 + ["critical"] * 6 + ["mortal"] * 2
    assert [wound_level(damage) for damage in range(15)] == levels


@pytest.mark.parametrize(
    ("difference", "bonus"),
    [(0, 5), (4, 5), (5, 4), (8, 4), (9, 3), (14, 3), (15, 2), (20, 2), (21, 1), (26, 1), (27, 0)],
)
def test_layers_add_by_the_table(difference, bonus):
    assert layered(30, 30 - difference) == layered(30 - difference, 30) == 30 + bonus
