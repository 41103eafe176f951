"""Changes to a crew that must keep its names and its seats in step."""

from msgspec.structs import replace

from game.rules.crews import LONGEST_NAME, Crew, Member, Ride, same_name, seat_of
from game.rules.dice import Dice
from game.rules.shop import DEFAULT_RULES, Shop
from game.text import numbered


def unused_name(crew: Crew, name: str) -> str:
    return next(each for each in numbered(name, LONGEST_NAME - 3) if not crew.called(each))


def joined(crew: Crew, one: Member | Ride) -> Crew:
    """The crew with one more member or vehicle, renamed if its name is taken."""
    one = replace(one, name=unused_name(crew, one.name))
    crew = _at_current_prices(crew)
    if isinstance(one, Member):
        return replace(crew, characters=(*crew.characters, one))
    return replace(crew, vehicles=(*crew.vehicles, one))


def changed(crew: Crew, old: Member | Ride, new: Member | Ride | None) -> Crew:
    """The crew with `new` in place of `old`, or without it for None. Seats and guns follow a new name."""
    if new and replace(new, name=old.name, notes=old.notes) != old:
        crew = _at_current_prices(crew)
    everyone = [each for each in (new if each is old else each for each in crew.everyone) if each]
    rides = [each for each in everyone if isinstance(each, Ride)]
    if isinstance(old, Member):
        rides = [_renamed_aboard(ride, old.name, new.name if new else None) for ride in rides]
    return replace(
        crew, characters=tuple(each for each in everyone if isinstance(each, Member)), vehicles=tuple(rides)
    )


def seated(crew: Crew, ride: Ride, seat: int, member: Member | None) -> Crew:
    """The crew with `member` in a seat. Whoever had it goes on foot, or swaps with one who was aboard."""
    seats: list[str | None] = [*ride.seats, None]
    seat = min(seat, len(ride.seats))
    if member and (before := seat_of(ride, member.name)) is not None:
        seats[before] = seats[seat]
    seats[seat] = member.name if member else None
    names = tuple(filter(None, seats))
    kept = ride
    for name in (each for each in ride.seats if not any(same_name(each, other) for other in names)):
        kept = _renamed_aboard(kept, name, None)
    others = [_renamed_aboard(each, member.name, None) if member else each for each in crew.vehicles]
    rides = (
        replace(kept, seats=names) if old is ride else new
        for old, new in zip(crew.vehicles, others, strict=True)
    )
    return replace(crew, vehicles=tuple(rides))


def with_chassis(ride: Ride, key: str, shop: Shop) -> Ride:
    """The vehicle on another chassis. A weapon whose hard point is gone takes a free one, or is sold."""
    points = shop.vehicles[key].hard_points
    free = [name for name in points if name not in ride.weapons]
    homeless = [replace(each, points=None) for name, each in ride.weapons.items() if name not in points]
    staying = {name: each for name, each in ride.weapons.items() if name in points}
    return replace(ride, chassis=key, weapons=staying | dict(zip(free, homeless, strict=False)))


def rolled_hits(member: Member, dice: Dice) -> tuple[int, int]:
    """The Action roll and the Wits roll."""
    return dice.roll(max(1, member.action)), dice.roll(max(1, member.wits))


def _at_current_prices(crew: Crew) -> Crew:
    """The crew without its claim to release 1.0's prices, which it loses when it buys anything."""
    return replace(crew, rules=crew.rules or DEFAULT_RULES)


def _renamed_aboard(ride: Ride, old: str, new: str | None) -> Ride:
    def now(name: str | None) -> str | None:
        return new if name and same_name(name, old) else name

    return replace(
        ride,
        seats=tuple(filter(None, map(now, ride.seats))),
        weapons={point: replace(each, gunner=now(each.gunner)) for point, each in ride.weapons.items()},
    )
