"""Rough worths, in whole thousandths of a fighter, so that a bot chooses alike on every machine."""

from fractions import Fraction

from game.bots.weights import Weights
from game.engine.queries import State
from game.rules.melee import best_melee_weapon
from game.rules.units import Character, Unit, Vehicle


def part(chance: Fraction, worth: int) -> int:
    return worth * chance.numerator // chance.denominator


def prize(state: State, unit: Unit, weights: Weights) -> int:
    """What it is worth to put a unit out of action, in hundredths of one fighter."""
    worth = {"car": weights.car, "bike": weights.bike, "pedestrian": 100}[state.unit_of(unit).kind]
    return worth * weights.wanted // 100 if is_wanted(state, unit) else worth


def is_wanted(state: State, unit: Unit) -> bool:
    """Whether an objective names it or anyone aboard, or one of them carries an item."""
    carrier = state.unit_of(unit)
    aboard = [carrier.id, *carrier.crew] if isinstance(carrier, Vehicle) else [unit.id]
    is_named = any(each.unit in aboard for each in state.scenario.objectives)
    return is_named or any(item.holder in aboard for item in state.items.values())


def is_a_brawler(one: Character) -> bool:
    """Whether it would rather fight than fire."""
    if one.gun is None:
        return True
    blade = best_melee_weapon(one)
    return blade is not None and blade.grade == "heavy" and one.gun.weapon.grade == "light"
