"""What is legal in a crew, but is probably a slip."""

from collections.abc import Iterable, Iterator

from game.rules.catalogue import SPECIALISM_POINTS, specialism_points
from game.rules.costs import cost_of
from game.rules.crews import Crew, Member, Ride
from game.rules.shop import Shop
from game.text import counted, dollars
from game.ui.builder.stock import is_armed

_LOPSIDED = 1.5  # times the other side's cost


def cautions_of(one: Member | Ride, crew: Crew, shop: Shop) -> Iterator[str]:
    if isinstance(one, Ride):
        if not one.weapons:
            yield f"{one.name} has no weapon."
        return
    ride = crew.ride_of(one)
    if not is_armed(one, shop) and not (ride and ride.weapons):
        yield f"{one.name} is unarmed: add a weapon under Kit."
    if (left := SPECIALISM_POINTS - specialism_points(one.bonuses)) > 0:
        yield f"{one.name} has {counted(left, 'point')} of Specialisms unspent, and they are free."


def crew_cautions(crew: Crew, shop: Shop) -> list[str]:
    cautions = [each for one in crew.everyone for each in cautions_of(one, crew, shop)]
    if 0 < (cost := cost_of(crew, shop)) * _LOPSIDED < crew.budget:
        spent = f"Only {dollars(cost)} of {dollars(crew.budget)} is spent"
        cautions.insert(0, f"{spent}, so a match with a full crew would be lopsided.")
    return cautions


def lopsidedness(sides: Iterable[tuple[int, str]]) -> str:
    """A warning, if one side is worth much more than another. Each is its worth and its name."""
    (least, poorest), *_, (most, richest) = sorted(sides)
    if most <= least * _LOPSIDED:
        return ""
    return f"A lopsided match: {richest} are worth about {dollars(most)}, and {poorest} {dollars(least)}."
