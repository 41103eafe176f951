"""Changes to a crew that must keep its names and its seats in step."""

from msgspec.structs import replace

from game.rules.crews import LONGEST_NAME, Crew, Member, Ride, same_name, seat_of
from game.rules.dice import Dice
from game.rules.shop import DEFAULT_RULES, Shop
from game.text import numbered


def unused_name(crew: Crew, name: str) -> str:
    return next(each for each in numbered(name, LONGEST_NAME - 3) if not crew.called(each))


def joined(crew: Crew, one: Member | Ride) -> Crew:
    """Under a name of its own."""
    one = replace(one, name=unused_name(crew, one.name))
    crew = _at_current_prices(crew)
    if isinstance(one, Member):
        return replace(crew, characters=(*crew.characters, one))
    return replace(crew, vehicles=(*crew.vehicles, one))


def changed(crew: Crew, old: Member | Ride, new: Member | Ride | None) -> Crew:
    """With None it leaves the crew. A character's seat and guns follow its name."""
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
    """Whoever had the seat goes on foot, or changes places with one who was aboard."""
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
    """A weapon whose hard point is gone moves to a free one, and is sold only if there is none."""
    points = shop.vehicles[key].hard_points
    free = [name for name in points if name not in ride.weapons]
    homeless = [replace(each, points=None) for name, each in ride.weapons.items() if name not in points]
    staying = {name: each for name, each in ride.weapons.items() if name in points}
    return replace(ride, chassis=key, weapons=staying | dict(zip(free, homeless, strict=False)))


def rolled_hits(member: Member, dice: Dice) -> tuple[int, int]:
    """The Action roll and the Wits roll."""
    return dice.roll(max(1, member.action)), dice.roll(max(1, member.wits))


def _at_current_prices(crew: Crew) -> Crew:
    """A crew that buys anything gives up the prices of release 1.0."""
    return replace(crew, rules=crew.rules or DEFAULT_RULES)


def _renamed_aboard(ride: Ride, old: str, new: str | None) -> Ride:
    def now(name: str | None) -> str | None:
        return new if name and same_name(name, old) else name

    return replace(
        ride,
        seats=tuple(filter(None, map(now, ride.seats))),
        weapons={point: replace(each, gunner=now(each.gunner)) for point, each in ride.weapons.items()},
    )
