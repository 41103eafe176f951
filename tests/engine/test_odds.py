"""The odds that are shown against the attacks that are rolled, and against counts made by hand."""

import math
from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from game.engine import commands as c
from game.engine import events as e
from game.engine.core.referee import Referee
from game.rules.dice import Dice
from game.rules.odds import totals_of
from tests.table import FAR_AWAY, Game, blue, cm, only, red, wall

ATTACKS = 20_000
LOW_WALL = wall(19, 40, 19.5, 60, "low", "wood")


class QuickDice(Dice):
    def __init__(self):
        self.chance = Random(1)

    def roll(self, sides):
        return self.chance.randint(1, sides)


def rolled(game, plan, targets):
    """How often each target was hit, wounded, put down and killed."""
    dice, tally = QuickDice(), Counter()
    for _ in range(ATTACKS):
        referee = Referee(game.state, dice)
        plan.carry_out(referee)
        struck = {each.unit for each in only(e.Struck, referee.events)}
        if shots := only(e.Shot, referee.events):
            struck = {shot.target for shot in shots if shot.hit}
        for key in targets:
            unit = referee.state.piece(key)
            if key in referee.state.vehicles:
                fate = unit.damage, not referee.state.in_action(unit), unit.wrecked
            else:
                fate = unit.damage, unit.is_down, unit.status == "dead"
            tally.update((key, n) for n, so in enumerate((key in struck, *fate)) if so)
    return [[tally[key, n] / ATTACKS for n in range(4)] for key in targets]


def assert_agree(shown, measured):
    assert shown.hit > shown.kill > 0
    for chance, share in zip((shown.hit, shown.wound, shown.down, shown.kill), measured, strict=True):
        assert share == pytest.approx(float(chance), abs=4 * math.sqrt(chance * (1 - chance) / ATTACKS))


@pytest.mark.parametrize(
    ("shooter", "target", "x", "command", "more"),
    [
        ("shave", "vested", 21, c.Fire("a", "b"), {"obstacles": [LOW_WALL]}),
        ("shave", "vested", 11.7, c.Fire("a", "b"), {}),  # point blank, in a struggle
        ("shave", "dummy", 16, c.Fire("a", "b", location="left_arm"), {}),
        ("rifleman", "dummy", 21, c.Fire("a", "b"), {"obstacles": [wall(19, 40, 19.5, 60, "full", "wood")]}),
        ("gunner", "vested", 21, c.Fire("a", "b", burst=True), {"obstacles": [LOW_WALL], "knockouts": True}),
        ("gunner", "tough", 21, c.FullAuto("a", ("b",)), {}),
        ("gunner", "vested", 21, c.FullAuto("a", ("c", "b")), {}),
        ("rifleman", "bike", 21, c.FullAuto("a", ("b",)), {}),
        ("hunter", "vested", 21, c.Fire("a", "b"), {}),
        ("rocketeer", "tough", 30, c.Fire("a", "b"), {}),
    ],
    ids=["single", "held", "called", "blind", "burst", "auto", "auto shared", "vehicle", "shotgun", "rocket"],
)
def test_a_shot_s_odds_agree_with_20000_rolled(shooter, target, x, command, more):
    game = Game(red("a", shooter, 10), blue("b", target, x), blue("c", "dummy", 22, 54), **more).until("a")
    plan = game.preview(command)
    for shown, measured in zip(
        plan.odds(), rolled(game, plan, [shot.target.id for shot in plan.shots]), strict=True
    ):
        assert_agree(shown, measured)


def test_a_grenade_s_odds_agree_with_20000_rolled():
    game = Game(red("a", "bomber", 4), blue("b", "frail", 21), obstacles=[LOW_WALL]).until("a")
    plan = game.preview(c.Throw("a", "frag", cm(23, 50)))
    assert_agree(plan.odds_for(game["b"]), *rolled(game, plan, ["b"]))


def test_suppression_s_odds_agree_with_20000_rolled():
    game = Game(red("a", "gunner", 10), blue("b", "vested", 21), FAR_AWAY, obstacles=[LOW_WALL]).until("a")
    game.play(c.Suppress("a", cm(22, 50), rounds=20))
    plan = game.until("b", "walk").preview(c.Walk("b", cm(22, 50)))
    assert_agree(plan.zone_crossings[0].odds(game.state, game["b"]), *rolled(game, plan, ["b"]))


def test_a_single_shot_s_odds_are_exact():
    """d8 + 2 against 4, for 2d6+3 and the margin, on 18 Hits under SP 14 on the torso and 4 on the limbs."""
    wound = down = kill = Fraction(0)
    for face, first, second, place in product(range(2, 9), range(1, 7), range(1, 7), range(1, 11)):
        damage = first + second + 3 + face - 2 - (0 if place == 1 else 14 if place <= 4 else 4)
        dead = Fraction(damage >= 18 or (place == 1 and damage >= 8))
        if not dead and place > 4 and damage >= 8:
            dead = Fraction(1)  # a d6 at -3 for the critical wound cannot reach 4
        wound, down, kill = wound + (damage > 0), down + (1 if damage >= 13 else dead), kill + dead
    (odds,) = Game(red("a", "shave", 10), blue("b", "vested", 16)).until("a").preview(c.Fire("a", "b")).odds()
    assert (odds.hit, odds.wound, odds.down, odds.kill) == (
        Fraction(7, 8),
        wound / 2880,
        down / 2880,
        kill / 2880,
    )


def test_a_vehicle_s_odds_count_what_criticals_do():
    """One round of 7d6 cannot wreck 54 Hits at SP 15, so every wreck is by a tank or an engine."""
    game = Game(red("a", "gun_car", 10), blue("b", "car", 30, driver="frail"), FAR_AWAY).until("a-driver")
    plan = game.preview(c.Fire("a-driver", "b"))
    (odds,) = plan.odds()
    assert odds.critical == odds.hit / 6
    assert odds.down > odds.kill
    assert_agree(odds, *rolled(game, plan, ["b"]))


def test_the_largest_dice_are_counted_rightly():
    totals = totals_of("99d99+99", False)
    assert (totals.total(), totals[198], totals[199], totals[9900]) == (99**99, 1, 99, 1)
