"""What each thing in the shop does on the table, for the builder and the record sheets."""

from collections.abc import Iterable
from typing import get_args

from game.board.geometry import CM, centimetres, from_metres
from game.rules.catalogue import (
    FIRST_LEVEL,
    GRADE_VALUE,
    Armour,
    Chassis,
    Cyberware,
    Firearm,
    Grenade,
    Location,
    MeleeWeapon,
    Passive,
    Role,
    Specialism,
    Trait,
    Use,
)
from game.rules.characters import ABILITIES, GREATEST_FAME, LOCAL_FAME, WIDE_FAME
from game.rules.crews import Crew
from game.rules.figures import Figures
from game.rules.firing import band_limits
from game.rules.shop import Shop, Upgrade
from game.text import counted, spoken

USES: dict[Use, str] = {
    "handgun": "hitting with handguns",
    "smg": "hitting with SMGs",
    "rifle": "hitting with rifles",
    "shotgun": "hitting with shotguns",
    "heavy": "hitting with heavy weapons",
    "mounted": "hitting with a vehicle's guns",
    "throwing": "throwing grenades",
    "close_combat": "close combat, in attack and defence",
    "driving": "keeping control of a vehicle",
    "running": "speed on foot, and moving first",
    "dodge": "diving clear, and crossing suppressed ground",
    "strength": "forcing doors",
    "nerve": "saves against stun and death",
    "initiative": "initiative",
    "fast_draw": "initiative, when chosen, but comes off to hit",
    "spotting": "spotting hidden markers",
    "colour": "nothing on the table",
}
ROLES: dict[Role, str] = {
    "solo": "adds to initiative and to spotting, and wins ties",
    "rocker": "ends a friend's stun, or steers bystanders",
    "nomad": "once a game, may call in a pack biker",
    "corporate": "once a game, may call in a guard or the company car",
    "media": "an enemy on camera may not attack with its next action",
    "techie": "gets a broken gun or vehicle part working for a while",
    "med_tech": "stabilises the dying, and heals",
    "cop": "adds to every Ego roll; Freeze costs an enemy its next move",
    "fixer": "once a game, may reveal hidden enemies or find a stash",
    "netrunner": "locks and opens doors",
}
_FAME: dict[Role, dict[int, str]] = {
    "rocker": {
        LOCAL_FAME: "reaches twice as far",
        WIDE_FAME: "rallies every friend in reach at once",
        GREATEST_FAME: "may freeze every enemy on foot in reach",
    },
    "media": {
        LOCAL_FAME: "reaches twice as far",
        WIDE_FAME: "also films the enemies near the target",
        GREATEST_FAME: "films every enemy in reach at once",
    },
}
PASSIVES: dict[Passive, str] = {
    "oil": "a hazard, and less handling, for whoever crosses it",
    "smoke": "spoils shots through it",
    "spikes": "may burst a tyre",
    "mines": "explode under a vehicle",
}


def role_name(role: Role | None) -> str:
    return spoken(role).title() if role else "No role"


def of_role(role: Role, level: int = FIRST_LEVEL) -> str:
    return f"{ABILITIES[role]} +{level}: {ROLES[role]}"


def rungs_of(role: Role, shop: Shop) -> dict[int, str]:
    """What a role gains at each level past the first that gives more than a bonus."""
    calls: dict[int, list[str]] = {}
    for favour in (shop.favours[key] for key in shop.favours_of(role)):
        if favour.levels[0] > FIRST_LEVEL:
            calls.setdefault(favour.levels[0], []).append(favour.name)
    called = {level: f"may call in {' or '.join(names)}" for level, names in sorted(calls.items())}
    return _FAME.get(role, called)


def of_trait(trait: Trait) -> str:
    return f"{trait.bonus:+} to {_uses(trait.affects)}"


def of_specialism(specialism: Specialism) -> str:
    return f"{specialism.attribute.title()}: adds to {USES[specialism.helps]}"


def of_gun(gun: Firearm, figures: Figures) -> str:
    return _listed(
        f"{gun.damage}, {gun.grade} +{GRADE_VALUE[gun.grade]}",
        f"{band_limits(gun, figures)['long'] / CM:.3g} cm",
        counted(gun.magazine, "round"),
        f"automatic {gun.rof}" if gun.automatic else "",
        f"{centimetres(from_metres(gun.blast_m))} blast" if gun.blast_m else "",
        f"{gun.linked} linked" if gun.linked > 1 else "",
        "spreads" if gun.patterns else "",
        "halves SP" if gun.piercing else "",
        f"recharge {gun.recharge}" if gun.recharge else "",
        "two hands" if gun.hands > 1 else "",
    )


def of_melee_weapon(weapon: MeleeWeapon) -> str:
    return _listed(
        f"{weapon.grade}: +{GRADE_VALUE[weapon.grade]} in close combat",
        "two hands" if weapon.hands > 1 else "",
    )


def of_grenade(grenade: Grenade) -> str:
    turns = counted(grenade.turns, "turn")
    does = {
        "blast": f"{grenade.damage}",
        "fire": f"{grenade.damage} of fire for {turns}",
        "stun": f"an Ego test at {grenade.save:+} or a stun",
        "dazzle": f"blinds for {turns}",
        "smoke": f"smoke for {turns}",
    }
    return f"{does[grenade.effect]}, within {centimetres(from_metres(grenade.radius_m))}"


def of_armour(armour: Armour) -> str:
    return _listed(
        f"SP {armour.sp} on {_places(armour.covers)}",
        f"-{GRADE_VALUE[armour.grade]} off blows",
        f"-{armour.ev} on Action rolls, and slower" if armour.ev else "",
    )


def of_cyberware(implant: Cyberware, shop: Shop) -> str:
    return _listed(
        f"+{implant.bonus} to {_uses(implant.helps)}" if implant.helps else "",
        "sees in dim light" if implant.night_sight else "",
        of_armour(shop.armour[implant.armour]) if implant.armour else "",
        of_melee_weapon(shop.melee_weapons[implant.melee_weapon]) if implant.melee_weapon else "",
    )


def of_chassis(chassis: Chassis) -> str:
    return _listed(
        f"{chassis.hits} Hits, SP {chassis.sp}, {chassis.top_mph} mph, handling {chassis.handling}",
        counted(chassis.seats, "seat"),
        counted(len(chassis.hard_points), "hard point"),
        f"payload {chassis.payload}",
    )


def of_upgrade(upgrade: Upgrade) -> str:
    gains = {
        "top speed": upgrade.top_mph,
        "acceleration": upgrade.acceleration,
        "braking": upgrade.braking,
        "handling": upgrade.handling,
    }
    return _listed(
        *(f"{what} +{gain}" for what, gain in gains.items() if gain),
        "one weapon may point all round, where its hard point allows" if upgrade.turret else "",
        f"saves half the criticals on the {upgrade.guards}" if upgrade.guards else "",
    )


def strength_of(crew: Crew) -> str:
    return _listed(
        counted(len(crew.characters), "character"),
        counted(len(crew.vehicles), "vehicle") if crew.vehicles else "",
    )


def _uses(uses: tuple[Use, ...]) -> str:
    hand_guns = {"handgun", "smg", "rifle", "shotgun", "heavy"}
    if hand_guns <= {*uses}:
        return "; ".join(["hitting with any hand gun", *(USES[use] for use in uses if use not in hand_guns)])
    return "; ".join(USES[use] for use in uses)


def _places(covers: Iterable[Location]) -> str:
    places = [place for place in get_args(Location) if place in covers]
    if len(places) == len(get_args(Location)):
        return "the whole body"
    text = ", ".join(map(spoken, places))
    return text.replace("right arm, left arm", "arms").replace("right leg, left leg", "legs") or "nothing"


def _listed(*parts: str) -> str:
    return ", ".join(filter(None, parts))
