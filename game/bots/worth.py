"""Rough worths, in whole thousandths of a fighter, so that a bot chooses alike on every machine."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cache

from game.engine.queries import ShotSolution, State, at_station, shot_solutions, stations
from game.rules.armour import LOCATIONS
from game.rules.damage import Hit
from game.rules.firing import hit_chance
from game.rules.odds import totals_of
from game.rules.rolls import Modifier, Roll
from game.rules.units import Character, Unit, Vehicle
from game.rules.wounds import MORTAL

WHOLE = 1000
_CRITICAL = 70  # a mounted gun's hit, whatever the armour
_UPSET = 4  # an explosion, for each mph at which it may cost control
_PLACES = Counter(LOCATIONS).items()


def part(chance: Fraction, worth: int) -> int:
    return worth * chance.numerator // chance.denominator


def prize(state: State, unit: Unit) -> int:
    """What it is worth to put a unit out of action, in hundredths of the usual."""
    carrier = state.unit_of(unit)
    aboard = {unit.id, carrier.id, *getattr(carrier, "crew", ())}
    matters = any(each.unit in aboard for each in state.scenario.objectives)
    matters |= any(item.holder in aboard for item in state.items.values())
    return (150 if isinstance(unit, Vehicle) else 100) * (4 if matters else 1)


def harm(hit: Hit, rounds: int = 1, margin: int = 2) -> int:
    """How much of the target some rounds take away."""
    target = hit.target
    if isinstance(target, Vehicle):
        through = _through(
            hit.dice, hit.point_blank, sum(each.value for each in hit.stops(None)) + margin, 99
        )
        upset = _CRITICAL * (hit.mounted or hit.explosive) + _UPSET * hit.explosive * max(0, target.mph - 40)
        return min(WHOLE, rounds * (through // max(12, target.hits) + upset))
    left = max(1, min(target.hits, MORTAL - target.damage))
    places = [(hit.called, len(LOCATIONS))] if hit.called else _PLACES
    through = sum(
        faces
        * _through(hit.dice, hit.point_blank, sum(each.value for each in hit.stops(place)) + margin, left)
        for place, faces in places
    )
    each = min(WHOLE, through // len(LOCATIONS) // left * (5 if hit.called == "head" else 4) // 4)
    return WHOLE - part(Fraction(WHOLE - each, WHOLE) ** rounds, WHOLE)


def shot_worth(shot: ShotSolution, bonus: int = 0) -> int:
    """With a `bonus`, as it would be after aiming or at a penalty."""
    roll = Roll(shot.roll.die, (Modifier(shot.roll.bonus + bonus, ""),))
    chance = hit_chance(roll, shot.needed)
    if not chance:
        return 0
    margin = max(0, roll.die + roll.bonus - shot.needed) // 2
    rounds = {
        "single": shot.weapon.linked,
        "burst": 2,
        "full_auto": max(1, min(shot.trigger.rounds, margin // 2)),
    }[shot.trigger.mode]
    return (
        part(chance, harm(shot.hit, rounds, margin * (shot.trigger.mode != "full_auto")))
        * prize(shot.state, shot.target)
        // 100
    )


def shots_of(state: State, unit: Unit, at: list[Unit]) -> Iterator[ShotSolution]:
    """By all who are aboard, with each gun."""
    for one in state.crew_of(unit) if isinstance(unit, Vehicle) else [unit]:
        for station in stations(state, one) if one.status == "active" else ():
            there = at_station(state, one.id, station)
            yield from shot_solutions(there, there.characters[one.id], at)


def firepower(state: State, unit: Unit, at: list[Unit]) -> int:
    """Its best shot, with a moment's aim allowed for."""
    return max((shot_worth(shot, 1) for shot in shots_of(state, unit, at)), default=0)


def is_a_brawler(one: Character) -> bool:
    blade = one.melee_weapon or next(iter(one.sheet.implants), None)
    return one.gun is None or bool(blade and blade.grade == "heavy" and one.gun.weapon.grade == "light")


@cache
def _through(dice: str, at_most: bool, change: int, most: int) -> int:
    """The mean damage, in thousandths."""
    totals = totals_of(dice, at_most)
    return (
        WHOLE
        * sum(ways * min(most, max(0, total + change)) for total, ways in totals.items())
        // totals.total()
    )
