"""The catalogue's stock characters and vehicles, as a crew would buy them."""

from collections.abc import Iterator
from itertools import islice, permutations

from msgspec.structs import replace

from game.engine.queries import Scenario
from game.rules.catalogue import Chassis, Profile, Role
from game.rules.costs import cost_of
from game.rules.crews import Crew, Member, Mounting, Ride
from game.rules.limits import limits_broken_now
from game.rules.shop import Shop

_USUAL_ROLE: Role = "solo"
_MOST_LAYOUTS = 200  # of a vehicle's guns over its hard points


def member_of(profile: Profile) -> Member:
    return Member(
        profile.name,
        profile.action,
        profile.wits,
        profile.ego,
        profile.hits,
        profile.role,
        dict(profile.specialisms),
        guns=tuple(filter(None, (profile.gun, *profile.spare_guns))),
        melee_weapon=profile.melee_weapon,
        grenades=profile.grenades,
        armour=profile.armour,
        cyberware=profile.cyberware,
        augmented_reactions=profile.extra_actions,
        medical_kit=profile.kit_level,
    )


def ready_made_characters(shop: Shop) -> list[Member]:
    """The armed ones that a crew may have, cheapest first."""
    members = (_recruited(each) for each in shop.profiles.values())
    legal = (each for each in members if is_armed(each, shop) and _is_legal(shop, each))
    return sorted(legal, key=lambda each: cost_of(each, shop))


def ready_made_vehicles(shop: Shop) -> list[tuple[Ride, Member]]:
    """Each that is for sale, with its usual guns and its usual driver, cheapest first."""
    found = []
    for key, chassis in shop.vehicles.items():
        driver = _recruited(shop.profiles[chassis.driver])
        rides = (replace(each, seats=(driver.name,)) for each in _layouts(key, chassis, shop))
        if ride := next((each for each in rides if _is_legal(shop, driver, each)), None):
            found.append((ride, driver))
    return sorted(found, key=lambda pair: cost_of(pair[0], shop))


def is_armed(member: Member, shop: Shop) -> bool:
    has_claws = any(shop.cyberware[key].melee_weapon for key in member.cyberware)
    return bool(member.guns or member.melee_weapon or member.grenades or has_claws)


def worth_of_side(scenario: Scenario, side: str, shop: Shop) -> int:
    """About what a map's own units would cost a crew: the people, the chassis and their guns."""
    worth = 0
    for unit in (each for each in scenario.all.units if each.side == side):
        people, vehicle = unit.pieces(scenario.catalogue)
        worth += sum(cost_of(member_of(each.sheet.profile), shop) for each in people)
        if vehicle:
            worth += (vehicle.chassis.cost or 0) + sum(gun.weapon.cost for gun in vehicle.guns)
    return worth


def _recruited(profile: Profile) -> Member:
    return replace(member_of(profile), role=profile.role or _USUAL_ROLE)


def _layouts(key: str, chassis: Chassis, shop: Shop) -> Iterator[Ride]:
    """Ways to fit its usual guns, all of which the driver works."""
    mounts = chassis.all_mounts
    turret = [name for name, each in shop.upgrades.items() if each.turret][:1]
    upgrades = tuple(turret) if any(each.points == "turret" for each in mounts) else ()
    for points in islice(permutations(chassis.hard_points, len(mounts)), _MOST_LAYOUTS):
        weapons = {
            point: Mounting(each.weapon, each.points) for point, each in zip(points, mounts, strict=True)
        }
        passives = tuple(chassis.passives)[: chassis.passive_slots]
        yield Ride(chassis.name, key, weapons=weapons, passives=passives, upgrades=upgrades)


def _is_legal(shop: Shop, member: Member, *rides: Ride) -> bool:
    crew = Crew("-", budget=10**9, characters=(member,), vehicles=rides)
    return not limits_broken_now(crew, shop)
