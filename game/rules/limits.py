"""The limits on a crew. Each that is broken is told with its field, its cause and a remedy."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import get_args

from game.errors import Flaw, suggest
from game.rules.armour import MOST_LAYERS
from game.rules.catalogue import (
    DICE,
    GRADE_VALUE,
    MOST_EXTRA_ACTIONS,
    SPECIALISM_POINTS,
    Location,
    Role,
    specialism_points,
)
from game.rules.collisions import SP_PER_ARMOUR
from game.rules.costs import cost_of, load_of, old_shop_of
from game.rules.crews import Crew, Member, Ride, same_name, seat_of
from game.rules.mustering import LEAST_HITS, character_of
from game.rules.shop import Shop
from game.text import dollars, spelt, spoken

PLAYERS_ROLES: tuple[Role, ...] = tuple(role for role in get_args(Role) if role != "netrunner")

_Broken = Iterator[tuple[str, str, str]]  # field, cause, remedy


def broken_limits(crew: Crew, shop: Shop, for_a_map: bool = False) -> list[Flaw]:
    """What keeps a crew from being played. One that was legal in release 1.0 has nothing."""
    flaws = limits_broken_now(crew, shop, for_a_map)
    then = old_shop_of(crew, shop) if flaws else None
    if then and not limits_broken_now(crew, then, for_a_map):
        return []
    return flaws


def limits_broken_now(
    crew: Crew, shop: Shop, for_a_map: bool = False, in_a_season: bool = False
) -> list[Flaw]:
    """The limits that a crew breaks in this catalogue.

    A map's own and a season's have no budget, and may have experience. A map's own have any role or none.
    """
    is_ordinary = not (for_a_map or in_a_season)
    flaws = [Flaw(*each) for each in _of_the_crew(crew, shop)] if is_ordinary else []
    for number, one in enumerate(crew.everyone):
        found = [*(_character(one, shop) if isinstance(one, Member) else _vehicle(one, crew, shop))]
        if isinstance(one, Member) and one.role not in PLAYERS_ROLES and not for_a_map:
            cause = "a Netrunner is only ever a scenario's own" if one.role else "it has no role"
            found.append(("role", cause, f"choose from: {', '.join(map(spoken, PLAYERS_ROLES))}"))
        if isinstance(one, Member) and is_ordinary:
            found += _experience(one)
        if any(same_name(one.name, other.name) for other in crew.everyone[:number]):
            found.append(("name", "another in the crew has this name", "rename one"))
        table = "characters" if isinstance(one, Member) else "vehicles"
        flaws += [Flaw(f"{table}[{one.name}].{field}", cause, fix, one.name) for field, cause, fix in found]
    return flaws


def _of_the_crew(crew: Crew, shop: Shop) -> _Broken:
    if not crew.characters:
        yield "characters", "the crew has nobody in it", "add a character"
    if (cost := cost_of(crew, shop)) > crew.budget:
        cause = f"the crew costs {dollars(cost)}, and has {dollars(crew.budget)}"
        yield "budget", cause, f"spend {dollars(cost - crew.budget)} less, or raise the budget"


def _experience(member: Member) -> _Broken:
    for field in ("level", "learned", "extra_hits", "traits"):
        if getattr(member, field) != getattr(member.as_recruited, field):
            yield field, "only a season's characters and a map's own may have this", "leave it out"


def _character(member: Member, shop: Shop) -> _Broken:
    if sorted((member.action, member.wits, member.ego)) != [*DICE]:
        cause = f"Action, Wits and Ego are d{member.action}, d{member.wits} and d{member.ego}"
        yield "action", cause, "give them a d6, a d8 and a d10, one each"
    elif member.hits not in range(LEAST_HITS, (most := member.action + member.wits) + 1):
        cause = f"a d{member.action} and a d{member.wits} cannot roll {member.hits} Hits"
        yield "hits", cause, f"roll them, or choose from {LEAST_HITS} to {most}"
    if (points := specialism_points(member.bonuses)) > SPECIALISM_POINTS:
        cause = f"the specialisms take {points} points of {SPECIALISM_POINTS}, at 3 for a +2 and 1 for a +1"
        yield "specialisms", cause, "drop one, or lower a +2"
    for use in _repeated(shop.specialisms[key].helps for key in member.specialisms):
        alike = [
            shop.specialisms[key].name for key in member.specialisms if shop.specialisms[key].helps == use
        ]
        if use != "colour":
            yield "specialisms", f"{' and '.join(alike)} help the same rolls", "keep one"
    for name in _repeated(spelt(each.name) for each in member.colour):
        yield "colour", f"{spoken(name)} is there twice", "keep one"
    for gun in (shop.firearms[key] for key in member.guns if shop.firearms[key].kind == "mounted"):
        yield "guns", f"the {gun.name} is a vehicle's weapon", "fit it to a hard point"
    for field, keys, table in (
        ("armour", member.armour, shop.armour),
        ("cyberware", member.cyberware, shop.cyberware),
    ):
        yield from ((field, f"{table[key].name} is there twice", "keep one") for key in _repeated(keys))
    for key, implant in ((each.armour, each.name) for each in shop.cyberware.values()):
        if key in member.armour:
            yield "armour", f"{implant} is an implant", "list it under cyberware"
    for key, implant in ((each.melee_weapon, each.name) for each in shop.cyberware.values()):
        if key and key == member.melee_weapon:
            yield "melee_weapon", f"{implant} is an implant", "list it under cyberware"
    layers = Counter(place for each in character_of(member, shop).sheet.armour for place in each.covers)
    if smothered := [spoken(place) for place in get_args(Location) if layers[place] > MOST_LAYERS]:
        yield "armour", f"over {MOST_LAYERS} layers cover the {', '.join(smothered)}", "take one off"
    if member.augmented_reactions > MOST_EXTRA_ACTIONS:
        cause = f"it has {member.augmented_reactions} Augmented Reactions"
        yield "augmented_reactions", cause, f"give it at most {MOST_EXTRA_ACTIONS}"
    if member.medical_kit and member.role != "med_tech":
        yield "medical_kit", "only a Med Tech can use a medical kit", "drop it"


def _vehicle(ride: Ride, crew: Crew, shop: Shop) -> _Broken:
    chassis = shop.vehicles[ride.chassis]
    if chassis.cost is None:
        yield (
            "chassis",
            f"the {chassis.name} is not for sale",
            "choose another, or give it a cost in its catalogue",
        )
    yield from _seating(ride, crew, shop)
    yield from _weapons(ride, shop)
    for field, kits in (
        ("passives", [shop.passives[key] for key in ride.passives]),
        ("upgrades", [shop.upgrades[key] for key in ride.upgrades]),
    ):
        yield from (
            (field, f"{name} is there twice", "keep one") for name in _repeated(kit.name for kit in kits)
        )
        misfits = (kit for kit in kits if chassis.kind not in kit.fits)
        yield from ((field, f"{kit.name} does not fit a {chassis.kind}", "take it off") for kit in misfits)
    if (over := len(ride.passives) - chassis.passive_slots) > 0:
        cause = f"it has {len(ride.passives)} passives, and room for {chassis.passive_slots}"
        yield "passives", cause, f"take {over} off"
    for facing, plates in (each for each in ride.armour.items() if each[1]):
        room = max(0, shop.garage.most_sp - chassis.facings.get(facing, chassis.sp)) // SP_PER_ARMOUR
        if facing not in shop.plating[ride.plating].fits.get(chassis.kind, {}):
            yield f"armour.{facing}", f"a {chassis.kind} takes no plates on its {facing}", "take them off"
        elif plates > room:
            yield (
                f"armour.{facing}",
                f"plates would take the {facing} past SP {shop.garage.most_sp}",
                f"take {plates - room} off",
            )
    if (load := load_of(ride, shop)) > chassis.payload:
        cause = f"it carries a weight of {load}, and its payload is {chassis.payload}"
        yield "chassis", cause, f"take off {load - chassis.payload}, or choose a larger chassis"


def _seating(ride: Ride, crew: Crew, shop: Shop) -> _Broken:
    seats = shop.vehicles[ride.chassis].seats
    if not ride.seats:
        yield "seats", "it has no driver", "seat a character in it"
    if len(ride.seats) > seats:
        yield "seats", f"{len(ride.seats)} are seated, and there is room for {seats}", "put the rest on foot"
    for seat, name in enumerate(ride.seats):
        member = crew.called(name)
        if not isinstance(member, Member):
            yield (
                "seats",
                f"there is no character '{name}'",
                suggest(name, (each.name for each in crew.characters)),
            )
        elif (first := crew.ride_of(member)) is not ride or seat_of(ride, name) != seat:
            yield "seats", f"{member.name} already has a seat in {(first or ride).name}", "give up one"


def _weapons(ride: Ride, shop: Shop) -> _Broken:
    chassis, turrets = shop.vehicles[ride.chassis], sum(shop.upgrades[key].turret for key in ride.upgrades)
    for name, fitted in ride.weapons.items():
        field, gun, point = f"weapons.{name}", shop.firearms[fitted.weapon], chassis.hard_points.get(name)
        if point is None:
            yield field, f"the {chassis.name} has no hard point '{name}'", suggest(name, chassis.hard_points)
            continue
        if gun.kind != "mounted":
            yield field, f"the {gun.name} is a hand weapon", "give it to a character"
        elif GRADE_VALUE[gun.grade] > GRADE_VALUE[point.heaviest]:
            cause = f"the {gun.name} is {gun.grade}, too much for the {spoken(name)}"
            yield field, cause, f"fit a weapon that is {point.heaviest} at most"
        if (way := fitted.way_on(point)) not in point.points:
            yield field, f"the {spoken(name)} cannot point '{way}'", suggest(way, point.points)
        elif way == "turret" and (turrets := turrets - 1) < 0:
            yield field, f"the {gun.name} has no turret to turn in", "add a turret, or point it one way"
        if fitted.gunner and seat_of(ride, fitted.gunner) is None:
            yield field, f"its gunner '{fitted.gunner}' is not aboard", suggest(fitted.gunner, ride.seats)


def _repeated(keys: Iterable[str]) -> list[str]:
    return [key for key, count in Counter(keys).items() if count > 1]
