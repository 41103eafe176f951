"""The exact chances of what an attack does, counted over every way that the dice can fall."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache
from itertools import product
from math import comb

from msgspec import Struct
from msgspec.structs import replace

from game.rules import wounds
from game.rules.armour import LOCATIONS
from game.rules.catalogue import Location
from game.rules.characters import attribute_roll
from game.rules.damage import Hit
from game.rules.dice import parse_damage
from game.rules.figures import Figures
from game.rules.rolls import Roll
from game.rules.units import Character, Vehicle

_WHOLE, _SEVERED, _SLAIN = range(3)  # the worst that any one location has suffered


class Odds(Struct, frozen=True):
    hit: Fraction = Fraction(0)
    wound: Fraction = Fraction(0)  # any damage gets through
    down: Fraction = Fraction(0)  # out of action, or wrecked
    kill: Fraction = Fraction(0)  # dead at once, or wrecked

    def __add__(self, other: "Odds") -> "Odds":
        """The odds of either of two things that cannot both happen."""
        return Odds(
            self.hit + other.hit, self.wound + other.wound, self.down + other.down, self.kill + other.kill
        )


class Landing(Struct, frozen=True):
    """One way for an attack to hit: so many rounds, the first of them with a margin."""

    chance: Fraction
    rounds: int = 1
    margin: int = 0


def odds_of(hit: Hit, landings: Iterable[Landing], knockouts: bool, figures: Figures) -> Odds:
    chances: dict[tuple[int, int], Fraction] = defaultdict(Fraction)
    for landing in landings:
        chances[landing.rounds, landing.margin] += landing.chance
    harms: dict[tuple[int, int], Fraction] = defaultdict(Fraction)
    for (rounds, margin), chance in chances.items():
        ways = _harm(hit, rounds, margin)
        each_way = chance / ways.total()
        for harm, count in ways.items():
            harms[harm] += each_way * count
    wound = down = kill = Fraction(0)
    for (total, worst), part in harms.items():
        out, dead = _fate(hit, total, worst, knockouts, figures)
        down, kill = down + part * out, kill + part * dead
        if total:
            wound += part
    return Odds(sum(chances.values(), Fraction(0)), wound, down, kill)


def chance_to_total(roll: Roll, dice: str, needed: int) -> Fraction:
    """The chance that a roll and some damage dice together reach a number."""
    throws = totals_of(dice, False)
    return (
        sum((roll.chance(needed - total) * ways for total, ways in throws.items()), Fraction(0))
        / throws.total()
    )


def _fate(hit: Hit, total: int, worst: int, knockouts: bool, figures: Figures) -> tuple[Fraction, Fraction]:
    """The chances of being out of action, and of being dead."""
    after = replace(hit.target, damage=hit.target.damage + total)
    if worst == _SLAIN or (after.hits == 0 and (isinstance(after, Vehicle) or not knockouts)):
        return Fraction(1), Fraction(1)
    if isinstance(after, Vehicle):
        return Fraction(0), Fraction(0)
    save = attribute_roll(after, "ego", "nerve", figures).chance(wounds.SAVE)
    dead = 1 - save if worst == _SEVERED else Fraction(0)
    return Fraction(1) if wounds.is_out(after) else dead, dead


def _harm(hit: Hit, rounds: int, margin: int) -> Counter[tuple[int, int]]:
    """In how many ways the rounds deal each (total, worst), going through the locations one by one."""
    most = max(hit.target.hits, wounds.SEVERING_DAMAGE)  # more changes nothing
    # A round with a margin is unlike the others, so is kept apart from them.
    special = int(margin > 0)
    left = Counter({(special, rounds - special, 0, _WHOLE): 1})
    for location, faces in _places(hit):
        stopped = sum(modifier.value for modifier in hit.stops(location))
        gravity = [_gravity(hit, location, damage) for damage in range(most + 1)]
        after: Counter[tuple[int, int, int, int]] = Counter()
        for (first, plain, total, worst), ways in left.items():
            for first_here, plain_here in product(range(first + 1), range(plain + 1)):
                shared = ways * comb(plain, plain_here) * faces ** (first_here + plain_here)
                sums = _sums(hit.dice, hit.point_blank, stopped, margin * first_here, plain_here, most)
                for damage, count in sums.items():
                    harm = min(most, total + damage), max(worst, gravity[damage])
                    after[first - first_here, plain - plain_here, *harm] += shared * count
        left = after
    return Counter({key[2:]: ways for key, ways in left.items() if key[:2] == (0, 0)})


def _places(hit: Hit) -> Iterator[tuple[Location | None, int]]:
    """Each place that a round can strike, and how many faces of the die send it there."""
    if isinstance(hit.target, Vehicle) or hit.called:
        yield None if isinstance(hit.target, Vehicle) else hit.called, 1
    else:
        yield from Counter(LOCATIONS).items()


def _gravity(hit: Hit, location: Location | None, damage: int) -> int:
    if damage < wounds.SEVERING_DAMAGE or location is None or not isinstance(hit.target, Character):
        return _WHOLE
    if wounds.kills_outright(location, damage):
        return _SLAIN
    return _SEVERED if wounds.severs(location, damage) and location not in hit.target.severed else _WHOLE


@cache
def _sums(dice: str, point_blank: bool, stopped: int, margin: int, plain: int, most: int) -> Counter[int]:
    """The damage at one location from some plain rounds, and from one more if there is a margin."""
    if not (plain or margin):
        return Counter({0: 1})
    others = _sums(dice, point_blank, stopped, 0, plain if margin else plain - 1, most)
    sums: Counter[int] = Counter()
    for (before, ways), (thrown, count) in product(others.items(), totals_of(dice, point_blank).items()):
        sums[min(most, before + max(0, thrown + margin + stopped))] += ways * count
    return sums


@cache
def totals_of(dice: str, point_blank: bool) -> Counter[int]:
    count, sides, bonus = parse_damage(dice)
    totals = Counter({bonus: 1})
    for _ in range(count):
        added: Counter[int] = Counter()
        for (total, ways), face in product(totals.items(), [sides] if point_blank else range(1, sides + 1)):
            added[total + face] += ways
        totals = added
    return totals
