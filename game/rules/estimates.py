"""Rough measures of what an attack would do, in thousandths of its target. Orders choose by them.

Records depend on those choices, so these figures are rules like any other. `odds` has the exact chances.
"""

from collections import Counter
from functools import cache, lru_cache

from game.rules.armour import LOCATIONS
from game.rules.damage import Hit
from game.rules.odds import totals_of
from game.rules.rolls import bonus_of
from game.rules.units import Vehicle
from game.rules.wounds import MORTAL

WHOLE = 1000
_CRITICAL = 70  # a mounted gun's hit, whatever the armour
_USUAL_MARGIN = 2
_PLACES = Counter(LOCATIONS).items()


def harm_of(hit: Hit, margin: int = _USUAL_MARGIN) -> int:
    """How much of its target one round takes away, on average."""
    target = hit.target
    if isinstance(target, Vehicle):
        through = _mean_damage(hit.dice, hit.point_blank, bonus_of(hit.stops(None)) + margin, 99)
        critical = _CRITICAL if hit.mounted or hit.explosive else 0
        return min(WHOLE, through // max(12, target.hits) + critical)
    left = max(1, min(target.hits, MORTAL - target.damage))
    known = target.sheet.known_harms
    key = hit.dice, *hit.walls, None, *hit.low_cover, hit.piercing, hit.point_blank, hit.called, margin, left
    if key not in known:
        known[key] = _harm_to_a_person(hit, margin, left)
    return known[key]


def _harm_to_a_person(hit: Hit, margin: int, left: int) -> int:
    places = [(hit.called, len(LOCATIONS))] if hit.called else _PLACES
    through = sum(
        faces * _mean_damage(hit.dice, hit.point_blank, bonus_of(hit.stops(place)) + margin, left)
        for place, faces in places
    )
    return min(WHOLE, through // len(LOCATIONS) // left)


@lru_cache(maxsize=4096)
def of_several(harm: int, rounds: int) -> int:
    """The harm of some rounds, each of which takes its share of what the others leave."""
    left = WHOLE
    for _ in range(rounds):
        left = left * (WHOLE - harm) // WHOLE
    return WHOLE - left


@cache
def _mean_damage(dice: str, at_most: bool, change: int, most: int) -> int:
    totals = totals_of(dice, at_most)
    return (
        WHOLE
        * sum(ways * min(most, max(0, total + change)) for total, ways in totals.items())
        // totals.total()
    )
