"""From a crew as it is written to the profiles and chassis that the rules play with."""

import re
from collections import Counter
from typing import get_args

from msgspec import UNSET
from msgspec.structs import replace

from game.rules.catalogue import (
    DICE,
    MOST_EXTRA_ACTIONS,
    MOST_MOUNTS,
    SPECIALISM_POINTS,
    Chassis,
    Facing,
    Firearm,
    Mount,
    Profile,
    Specialism,
    specialism_points,
)
from game.rules.chart import TOP_MPH
from game.rules.collisions import SP_PER_ARMOUR
from game.rules.costs import load_of, old_shop_of
from game.rules.crews import Colour, Crew, Member, Ride, seat_of
from game.rules.shop import Shop
from game.rules.units import Character, recruit
from game.text import slug, spelt

LEAST_HITS = 2
_QUARTERS = 4
_MOST = 10_000  # of any of a chassis's numbers; a record with more would not open


def key_of(prefix: str, name: str) -> str:
    return f"{prefix}/{slug(name) or spelt(name)}"


def mustered(shop: Shop, crew: Crew, prefix: str) -> Shop:
    """The catalogue with a profile or a vehicle for everyone in the crew, under `key_of` its name."""
    colours = {
        _colour_key(each): Specialism(each.name, each.attribute, "colour")
        for member in crew.characters
        for each in member.colour
    }
    profiles = {key_of(prefix, each.name): profile_of(each) for each in crew.characters}
    garages = [(ride, garage_of(ride, crew, shop)) for ride in crew.vehicles]
    vehicles = {key_of(prefix, ride.name): chassis_of(ride, garage, prefix) for ride, garage in garages}
    linked = {
        _linked_key(mount.weapon, count): _linked(shop.firearms[mount.weapon], count)
        for ride, garage in garages
        for mount, count in _sets(ride, garage).items()
        if count > 1
    }
    return replace(
        shop,
        firearms=shop.firearms | linked,
        specialisms=shop.specialisms | colours,
        profiles=shop.profiles | profiles,
        vehicles=shop.vehicles | vehicles,
    )


def garage_of(ride: Ride, crew: Crew, shop: Shop) -> Shop:
    """The catalogue, with any hard points, seats and passives that a vehicle from release 1.0 still needs."""
    old = old_shop_of(crew, shop)
    if old is None:
        return shop
    now, then = shop.vehicles[ride.chassis], old.vehicles[ride.chassis]
    points = now.hard_points | {name: each for name, each in then.hard_points.items() if name in ride.weapons}
    if len(points) > MOST_MOUNTS:
        points = {name: each for name, each in points.items() if name in ride.weapons}
    chassis = replace(now, hard_points=points, seats=max(now.seats, min(then.seats, len(ride.seats))))
    lost = {key: old.passives[key] for key in ride.passives if now.kind not in shop.passives[key].fits}
    return replace(shop, vehicles=shop.vehicles | {ride.chassis: chassis}, passives=shop.passives | lost)


def character_of(member: Member, shop: Shop, side: str = "") -> Character:
    """A crew's member as it would stand on the table."""
    key = key_of("", member.name)
    return recruit(mustered(shop, Crew("-", characters=(member,)), ""), key, key, member.name, side, (0, 0))


def profile_of(member: Member) -> Profile:
    """A member's profile, without what is past a limit, so that the builder can show one half made."""
    dice = member.action, member.wits, member.ego
    action, wits, ego = dice if sorted(dice) == [*DICE] else DICE
    specialisms = member.specialisms | {_colour_key(each): each.bonus for each in member.colour}
    while specialism_points(specialisms.values()) > SPECIALISM_POINTS:
        specialisms.popitem()
    for key in member.learned:
        specialisms[key] = 2
    return Profile(
        member.name,
        action,
        wits,
        ego,
        max(LEAST_HITS, min(member.hits, action + wits)) + member.extra_hits,
        member.role,
        specialisms,
        next(iter(member.guns), None),
        member.melee_weapon,
        member.armour,
        member.guns[1:],
        member.grenades,
        member.cyberware,
        min(MOST_EXTRA_ACTIONS, member.augmented_reactions),
        member.medical_kit,
        named=True,
        sprite=_sprite_of(member) or UNSET,
        level=member.level,
        traits=member.traits,
        experienced=bool(member.learned or member.extra_hits),
    )


def _sprite_of(one: Member | Ride) -> str:
    """Its picture's digest, or else the sprite's bare name, since a record must hold no path."""
    return re.split(r"[#/\\]", one.sprite)[-1]


def chassis_of(ride: Ride, shop: Shop, prefix: str = "") -> Chassis:
    """A vehicle's chassis as fitted. It gains speed for each quarter of its payload that is left free."""
    bare, upgrades = shop.vehicles[ride.chassis], [shop.upgrades[key] for key in dict.fromkeys(ride.upgrades)]
    light = _QUARTERS * max(0, bare.payload - load_of(ride, shop)) // max(1, bare.payload)
    driver, *others = [key_of(prefix, name) for name in ride.seats[: bare.seats]] or [bare.driver]
    dispensers = {key: shop.passives[key].fits.get(bare.kind) for key in ride.passives}
    acceleration = bare.acceleration + light * shop.garage.light_acceleration
    return replace(
        bare,
        sprite=_sprite_of(ride) or bare.sprite,
        top_mph=min(
            TOP_MPH, bare.top_mph + light * shop.garage.light_mph + sum(each.top_mph for each in upgrades)
        ),
        acceleration=min(_MOST, acceleration + sum(each.acceleration for each in upgrades)),
        braking=min(_MOST, bare.braking + sum(each.braking for each in upgrades)),
        handling=min(_MOST, bare.handling + sum(each.handling for each in upgrades)),
        facings={
            facing: min(_MOST, bare.facings.get(facing, bare.sp) + SP_PER_ARMOUR * ride.armour.get(facing, 0))
            for facing in get_args(Facing)
        },
        guarded=(*bare.guarded, *(each.guards for each in upgrades if each.guards)),
        driver=driver,
        crew=tuple(others),
        gun=None,
        mounts=tuple(
            replace(each, weapon=_linked_key(each.weapon, count)) for each, count in _sets(ride, shop).items()
        ),
        passives={key: each.loads for key, each in dispensers.items() if each},
    )


def _sets(ride: Ride, shop: Shop) -> Counter[Mount]:
    """Each mount, with how many weapons are linked in it: those alike in sort, way and gunner."""
    bare = shop.vehicles[ride.chassis]
    mounts = (
        Mount(
            fitted.weapon,
            fitted.way_on(point),
            (fitted.gunner and seat_of(ride, fitted.gunner)) or 0,
        )
        for name, point in bare.hard_points.items()
        if (fitted := ride.weapons.get(name))
    )
    return Counter(each for each in mounts if each.seat < bare.seats)


def _linked_key(weapon: str, count: int) -> str:
    return f"{weapon}/{count}" if count > 1 else weapon


def _linked(gun: Firearm, count: int) -> Firearm:
    return replace(gun, name=f"{gun.name} x{count}", linked=min(MOST_MOUNTS, gun.linked * count))


def _colour_key(colour: Colour) -> str:
    return f"{colour.attribute}/{colour.name}"
