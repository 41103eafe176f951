"""What a crew costs, and what its vehicles carry, line by line."""

from collections.abc import Iterator
from typing import NamedTuple

from game.rules.actions import augmented_reactions_cost
from game.rules.catalogue import DICE, FIRST_LEVEL
from game.rules.crews import Crew, Member, Ride
from game.rules.shop import Fitting, PassiveKit, Shop, Upgrade
from game.text import spoken


class Line(NamedTuple):
    what: str
    cost: int
    weight: int = 0


def bill(one: Member | Ride, shop: Shop) -> list[Line]:
    lines = _character(one, shop) if isinstance(one, Member) else _vehicle(one, shop)
    return [line for line in lines if line.cost or line.weight]


def cost_of(what: Crew | Member | Ride, shop: Shop) -> int:
    return sum(
        line.cost for one in (what.everyone if isinstance(what, Crew) else [what]) for line in bill(one, shop)
    )


def load_of(ride: Ride, shop: Shop) -> int:
    return sum(line.weight for line in bill(ride, shop))


def old_shop_of(crew: Crew, shop: Shop) -> Shop | None:
    """Release 1.0's catalogue, if the crew may have been bought from it."""
    old = shop.first_release
    if crew.rules or not old:
        return None
    return old if all(key in old.table(table) for table, key in entries_of(crew)) else None


def entries_of(crew: Crew) -> Iterator[tuple[str, str]]:
    """The table and the key of each entry that a crew names."""
    for member in crew.characters:
        yield from (("specialisms", key) for key in (*member.specialisms, *member.learned))
        yield from (("firearms", key) for key in member.guns)
        yield from (("grenades", key) for key in member.grenades)
        yield from (("armour", key) for key in member.armour)
        yield from (("cyberware", key) for key in member.cyberware)
        if member.melee_weapon:
            yield "melee_weapons", member.melee_weapon
    for ride in crew.vehicles:
        yield "vehicles", ride.chassis
        yield "plating", ride.plating
        yield from (("firearms", each.weapon) for each in ride.weapons.values())
        yield from (("passives", key) for key in ride.passives)
        yield from (("upgrades", key) for key in ride.upgrades)


def _character(member: Member, shop: Shop) -> Iterator[Line]:
    prices = shop.prices
    yield Line("Character", prices.character)
    yield Line(
        f"Action d{member.action}", dict(zip(DICE, prices.action_die, strict=True)).get(member.action, 0)
    )
    yield Line(f"{member.hits} Hits", prices.hit * max(0, member.hits - prices.free_hits))
    if member.role:
        yield Line(spoken(member.role).title(), prices.roles.get(member.role, 0))
    yield from _experience(member, shop)
    yield from (Line(shop.firearms[key].name, shop.firearms[key].cost) for key in member.guns)
    if member.melee_weapon:
        yield Line((blade := shop.melee_weapons[member.melee_weapon]).name, blade.cost)
    yield from (Line(shop.grenades[key].name, shop.grenades[key].cost) for key in member.grenades)
    yield from (Line(shop.armour[key].name, shop.armour[key].cost) for key in member.armour)
    yield from (Line(shop.cyberware[key].name, shop.cyberware[key].cost) for key in member.cyberware)
    reactions = member.augmented_reactions
    yield Line(f"Augmented Reactions {reactions}", augmented_reactions_cost(reactions))
    yield Line(f"Medical kit +{member.medical_kit}", prices.medical_kit * member.medical_kit)


def _experience(member: Member, shop: Shop) -> Iterator[Line]:
    prices = shop.prices
    yield Line(f"Ability +{member.level}", prices.level * max(0, member.level - FIRST_LEVEL))
    if favours := [shop.favours[key] for key in shop.favours_of(member.role, member.level)]:
        dearest = max(favours, key=lambda each: each.cost)
        yield Line(f"Calls in {dearest.name}", dearest.cost)
    yield from (Line(f"{shop.specialisms[key].name} +2", prices.learned) for key in member.learned)
    yield Line(f"Hits +{member.extra_hits}", prices.hit * member.extra_hits)


def _vehicle(ride: Ride, shop: Shop) -> Iterator[Line]:
    """A vehicle's bill. What does not fit its kind is a broken limit, and is not charged for."""
    chassis = shop.vehicles[ride.chassis]
    yield Line(f"{chassis.name} chassis", chassis.cost or 0)
    guns = (shop.firearms[each.weapon] for each in ride.weapons.values())
    yield from (Line(gun.name, gun.cost, gun.weight) for gun in guns)
    kits: list[PassiveKit | Upgrade] = [shop.passives[key] for key in ride.passives]
    kits += [shop.upgrades[key] for key in ride.upgrades]
    for kit in kits:
        fitting = kit.fits.get(chassis.kind, Fitting())
        yield Line(kit.name, fitting.cost, fitting.weight)
    for facing, plates in ride.armour.items():
        plating = shop.plating[ride.plating]
        plate = plating.fits.get(chassis.kind, {}).get(facing, Fitting())
        yield Line(f"{plating.name} x{plates}, {facing}", plate.cost * plates, plate.weight * plates)
