"""The exact chances of what an attack does, counted over every way that the dice can fall."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from itertools import accumulate, product
from math import comb

from msgspec import Struct
from msgspec.structs import astuple, replace

from game.rules import criticals, wounds
from game.rules.armour import LOCATIONS
from game.rules.catalogue import Location
from game.rules.characters import attribute_roll
from game.rules.damage import Hit
from game.rules.dice import parse_damage
from game.rules.figures import Figures
from game.rules.rolls import Roll, bonus_of
from game.rules.units import Character, Vehicle
from game.rules.vehicles import bodywork, sp_at

_WHOLE, _SEVERED, _SLAIN = range(3)  # the worst that any one location has suffered


class Odds(Struct, frozen=True):
    hit: Fraction = Fraction(0)
    wound: Fraction = Fraction(0)  # any damage gets through
    down: Fraction = Fraction(0)  # out of action; a vehicle, if it is wrecked or has lost its last crew
    kill: Fraction = Fraction(0)  # dead at once, or wrecked
    critical: Fraction = Fraction(0)  # on a vehicle

    def __add__(self, other: "Odds") -> "Odds":
        """The odds of either of two things that cannot both happen."""
        return Odds(*(mine + theirs for mine, theirs in zip(astuple(self), astuple(other), strict=True)))

    def __mul__(self, chance: Fraction) -> "Odds":
        return Odds(*(each * chance for each in astuple(self)))


class Landing(Struct, frozen=True):
    """One way for an attack to hit: so many rounds, the first of them with a margin."""

    chance: Fraction
    rounds: int = 1
    margin: int = 0


def odds_of(
    hit: Hit, landings: Iterable[Landing], knockouts: bool, figures: Figures, crew: Sequence[Character] = ()
) -> Odds:
    """`crew` are those in action aboard a vehicle that is the target, whom a critical may reach."""
    chances: dict[tuple[int, int], Fraction] = defaultdict(Fraction)
    for landing in landings:
        chances[landing.rounds, landing.margin] += landing.chance
    if isinstance(hit.target, Vehicle):
        parts = (
            _on_a_vehicle(hit, hit.target, *way, crew, knockouts, figures) * chance
            for way, chance in chances.items()
        )
        return sum(parts, Odds())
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


def _on_a_vehicle(
    hit: Hit,
    vehicle: Vehicle,
    rounds: int,
    margin: int,
    crew: Sequence[Character],
    knockouts: bool,
    figures: Figures,
) -> Odds:
    """The odds once some rounds have hit, with all that a critical goes on to do at once."""
    left, stopped = vehicle.hits, bonus_of(hit.stops(None))
    later = _sums(hit.dice, hit.point_blank, stopped, 0, rounds - 1, left)
    first = _first_round(hit, stopped + margin, left)
    totals: Counter[tuple[int, bool]] = Counter()
    for ((damage, is_marked), ways), (more, count) in product(first.items(), later.items()):
        total = min(left, damage + more)
        totals[total, is_marked and total < left and bool(damage or hit.mounted or hit.explosive)] += (
            ways * count
        )
    blasts, crew_lost, unguarded = _what_criticals_do(hit, vehicle, crew, knockouts, figures)
    wound = kill = critical = Fraction(0)
    for (total, is_critical), ways in totals.items():
        chance = Fraction(ways, totals.total())
        further = blasts if is_critical else {}
        wound += chance if total else chance * sum(each for damage, each in further.items() if damage)
        kill += (
            chance
            if total == left
            else chance * sum(each for damage, each in further.items() if total + damage >= left)
        )
        critical += chance if is_critical else 0
    return Odds(Fraction(1), wound, kill + critical * crew_lost, kill, critical * unguarded)


def _first_round(hit: Hit, change: int, most: int) -> Counter[tuple[int, bool]]:
    """In how many ways it deals each damage, with and without a 6 on the marked die."""
    count, sides, bonus = parse_damage(hit.dice)
    is_own_die = sides == 6 and not hit.point_blank
    others = _totals(count - 1, sides, bonus) if is_own_die else totals_of(hit.dice, hit.point_blank)
    ways: Counter[tuple[int, bool]] = Counter()
    for face, (total, number) in product(range(1, 7), others.items()):
        damage = total + change + (face if is_own_die else 0)
        ways[min(most, max(0, damage)), face == criticals.CRITICAL_FACE] += number
    return ways


def _what_criticals_do(
    hit: Hit, vehicle: Vehicle, crew: Sequence[Character], knockouts: bool, figures: Figures
) -> tuple[dict[int, Fraction], Fraction, Fraction]:
    """The chances of each damage by explosion, of losing the last of the crew, and of passing any guard."""
    blasts: dict[int, Fraction] = defaultdict(Fraction)
    crew_lost = unguarded = Fraction(0)
    for part in getattr(figures.parts_hit, hit.facing):
        chance = (
            Fraction(criticals.GUARD_SAVES_ON - 1, 36) if part in vehicle.chassis.guarded else Fraction(1, 6)
        )
        unguarded += chance
        if part == "crew" and len(crew) == 1:
            inside = replace(hit, target=crew[0], walls=(*hit.walls, *bodywork(vehicle, hit.facing)))
            crew_lost += odds_of(inside, [Landing(chance)], knockouts, figures).down
        for result in (each for each in criticals.RESULTS.get(part, ()) if each in criticals.BLOWS_UP):
            totals = totals_of(criticals.dice_of(criticals.BLOWS_UP[result]), False)
            for total, ways in totals.items():
                blasts[max(0, total - sp_at(vehicle, hit.facing))] += chance * ways / (6 * totals.total())
    return blasts, crew_lost, unguarded


def chance_to_total(roll: Roll, dice: str, needed: int) -> Fraction:
    """The chance that a roll and some damage dice together reach a number."""
    throws = totals_of(dice, False)
    return (
        sum((roll.chance(needed - total) * ways for total, ways in throws.items()), Fraction(0))
        / throws.total()
    )


def _fate(hit: Hit, total: int, worst: int, knockouts: bool, figures: Figures) -> tuple[Fraction, Fraction]:
    """A character's chances of being out of action, and of being dead."""
    assert isinstance(hit.target, Character)
    after = replace(hit.target, damage=hit.target.damage + total)
    if worst == _SLAIN or (after.hits == 0 and not knockouts):
        return Fraction(1), Fraction(1)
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


def _places(hit: Hit) -> Iterable[tuple[Location, int]]:
    """Each place that a round can strike, and how many faces of the die send it there."""
    return [(hit.called, 1)] if hit.called else Counter(LOCATIONS).items()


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
    for (before, ways), (damage, count) in product(
        others.items(), _one_round(dice, point_blank, margin + stopped, most).items()
    ):
        sums[min(most, before + damage)] += ways * count
    return sums


@cache
def _one_round(dice: str, point_blank: bool, change: int, most: int) -> Counter[int]:
    ways: Counter[int] = Counter()
    for thrown, count in totals_of(dice, point_blank).items():
        ways[min(most, max(0, thrown + change))] += count
    return ways


@cache
def totals_of(dice: str, point_blank: bool) -> Counter[int]:
    """In how many ways some damage dice make each total."""
    count, sides, bonus = parse_damage(dice)
    return Counter({count * sides + bonus: 1}) if point_blank else _totals(count, sides, bonus)


@cache
def _totals(count: int, sides: int, bonus: int) -> Counter[int]:
    ways = [1]
    for _ in range(count):
        # Each total is the sum of the `sides` totals below it, which running sums give in one step.
        running = [0, *accumulate(ways + [0] * (sides - 1))]
        ways = [running[end] - running[max(0, end - sides)] for end in range(1, len(running))]
    return Counter(dict(enumerate(ways, start=count + bonus)))
