"""Record sheets to print. The template escapes everything, so users' text stays text."""

from pathlib import Path
from typing import Any, get_args

from jinja2 import Environment, StrictUndefined

from game.board.geometry import CM
from game.content.crews import descriptions
from game.content.shipped import ASSETS
from game.errors import BlacktopError
from game.files import file_name, write_new
from game.home import data_folder
from game.rules import wounds
from game.rules.armour import LOCATIONS, armour_class, stopping_power
from game.rules.catalogue import HardPoint, Location
from game.rules.characters import speed_on_foot
from game.rules.chart import MPH_PER_FACTOR, chart_row, pedestrian_factor, vehicle_factor
from game.rules.costs import bill, cost_of, load_of
from game.rules.crews import Crew, Member, Ride
from game.rules.firing import NEEDED, band_limits
from game.rules.limits import broken_limits
from game.rules.mustering import character_of, chassis_of, garage_of
from game.rules.shop import Shop
from game.text import dollars, spoken


def record_sheets(crew: Crew, shop: Shop) -> str:
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {"dollars": dollars, "spoken": spoken}
    return environment.from_string((ASSETS / "record-sheets.html").read_text("utf-8")).render(
        crew=crew,
        cost=cost_of(crew, shop),
        flaws=broken_limits(crew, shop),
        needed=NEEDED,
        characters=[_character(each, crew, shop) for each in crew.characters],
        vehicles=[_vehicle(each, garage_of(each, crew, shop)) for each in crew.vehicles],
    )


def write_sheets(crew: Crew, shop: Shop) -> Path:
    """Writes the record sheets in the data folder, under a name that is free."""
    folder = data_folder() / "sheets"
    try:
        return write_new(folder, file_name(crew.name), ".html", record_sheets(crew, shop).encode())
    except OSError as error:
        raise BlacktopError(f"{folder}: cannot write the record sheets: {error.strerror}") from error


def _character(member: Member, crew: Crew, shop: Shop) -> dict[str, Any]:
    one, ride = character_of(member, shop), crew.ride_of(member)
    speed = speed_on_foot(one, shop.figures)
    specialisms = [(shop.specialisms[key], bonus) for key, bonus in member.specialisms.items()]
    kit = [
        (shop.melee_weapons[key].name, descriptions.of_melee_weapon(shop.melee_weapons[key]))
        for key in filter(None, [member.melee_weapon])
    ]
    kit += [(shop.grenades[key].name, descriptions.of_grenade(shop.grenades[key])) for key in member.grenades]
    kit += [(shop.armour[key].name, descriptions.of_armour(shop.armour[key])) for key in member.armour]
    kit += [(each.name, descriptions.of_cyberware(each, shop)) for each in one.sheet.cyberware]
    if member.augmented_reactions:
        kit.append(("Augmented Reactions", f"{member.augmented_reactions} extra a turn"))
    if member.medical_kit:
        kit.append(("Medical kit", f"+{member.medical_kit} to treat a wound"))
    return {
        "one": member,
        "about": descriptions.role_name(member.role) + (f", aboard {ride.name}" if ride else ""),
        "bill": bill(member, shop),
        "ability": descriptions.of_role(member.role, member.level) if member.role else "",
        "speed": speed,
        "row": chart_row(pedestrian_factor(speed)),
        "hits": [wounds.wound_level(damage) for damage in range(1, member.hits + 1)],
        "armour": [(place, _faces(place), stopping_power(one, place)) for place in get_args(Location)],
        "armour_class": armour_class(one),
        "specialisms": [
            *(
                (each.name, bonus, each.attribute, descriptions.USES[each.helps])
                for each, bonus in specialisms
            ),
            *((each.name, each.bonus, each.attribute, "") for each in member.colour),
        ],
        "guns": [_gun(key, "", shop) for key in member.guns],
        "kit": kit,
    }


def _vehicle(ride: Ride, shop: Shop) -> dict[str, Any]:
    chassis = chassis_of(ride, shop)
    ways = {
        name: each.way_on(chassis.hard_points.get(name, HardPoint())) for name, each in ride.weapons.items()
    }
    factors = range(1, vehicle_factor(chassis.top_mph) + 1)
    kit = [
        (shop.passives[key].name, f"{loads} loads: {descriptions.PASSIVES[key]}")
        for key, loads in chassis.passives.items()
    ]
    return {
        "one": ride,
        "about": f"{chassis.name}, carrying {load_of(ride, shop)} of {chassis.payload}",
        "bill": bill(ride, shop),
        "chassis": chassis,
        "rows": [(min(chassis.top_mph, factor * MPH_PER_FACTOR), chart_row(factor)) for factor in factors],
        "guns": [
            _gun(
                each.weapon,
                f"{spoken(point)}, {ways[point]}; {each.gunner or 'driver'}",
                shop,
            )
            for point, each in ride.weapons.items()
        ],
        "kit": kit
        + [(shop.upgrades[key].name, descriptions.of_upgrade(shop.upgrades[key])) for key in ride.upgrades],
    }


def _gun(key: str, where: str, shop: Shop) -> dict[str, Any]:
    gun = shop.firearms[key]
    reach = [f"{round(limit / CM, 1):g}" for limit in band_limits(gun, shop.figures).values()]
    return {
        "name": gun.name,
        "where": where,
        "about": descriptions.of_gun(gun, shop.figures),
        "reach": reach,
        "rounds": gun.magazine,
    }


def _faces(place: Location) -> str:
    faces = [str(face) for face, each in enumerate(LOCATIONS, start=1) if each == place]
    return "-".join(dict.fromkeys((faces[0], faces[-1])))
