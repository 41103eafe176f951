"""When vehicles meet: the kind of collision, the blows that each takes, and how each goes on."""

from fractions import Fraction
from itertools import product
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from game.board.geometry import degrees_between, divide
from game.rules.catalogue import Facing
from game.rules.chart import vehicle_factor
from game.rules.control import Grip, Hazard
from game.rules.driving import travel_heading
from game.rules.figures import Figures
from game.rules.rolls import Modifier, Roll
from game.rules.units import Vehicle
from game.rules.vehicles import facing_toward, sp_at

CrashKind = Literal["obstacle", "head_on", "shunt", "side", "sideswipe", "scrape"]

SP_PER_ARMOUR = 5
RAMMING = 1
SIDESWIPE_MPH, OPPOSED_MPH = 10, 20
BIKE_HEAD_ON_MPH, BIKE_SHUNT_MPH = 30, 10  # that a car loses
_SAME_WAY, _OPPOSED = 45, 135


class Fate(Struct, frozen=True):
    """What a collision does to one of the vehicles in it."""

    mph: int
    blows: int = 0  # each is d6 + rating - armour
    rating: int = 0
    hazard: Hazard | None = None
    loses_control: bool = False
    throws_rider: bool = False
    destroyed: bool = False


def kind_of(vehicle: Vehicle, struck: Vehicle | None) -> CrashKind:
    """The kind of collision between two that are in contact."""
    if struck is None or struck.wrecked:
        return "obstacle"
    angle = degrees_between(travel_heading(vehicle), travel_heading(struck))
    if is_alongside(vehicle, struck):
        return "sideswipe"
    if struck.mph == 0:
        return "obstacle"
    if angle >= _OPPOSED:
        return "head_on"
    return "shunt" if angle <= _SAME_WAY else "side"


def is_alongside(vehicle: Vehicle, other: Vehicle) -> bool:
    """Whether two vehicles are flank to flank, going either way."""
    is_crossing = _SAME_WAY < degrees_between(travel_heading(vehicle), travel_heading(other)) < _OPPOSED
    return not is_crossing and facing_toward(other, vehicle.position, vehicle.chassis) == "side"


def fates(kind: CrashKind, vehicle: Vehicle, struck: Vehicle | None, figures: Figures) -> tuple[Fate, Fate]:
    """The fates of the one that strikes and what it strikes, in anything but a sideswipe."""
    factor, is_bike = vehicle_factor(vehicle.mph), vehicle.kind == "bike"
    stopped = Fate(0, factor, factor, throws_rider=is_bike and factor > 1)
    is_light = figures.bikes_ram_lightly and is_bike and struck is not None and struck.kind == "car"
    blows = min(1, factor) if is_light else factor
    if struck is None or kind == "obstacle":
        return stopped, Fate(0, blows, factor)
    if kind == "side":
        hazard = Hazard("side impact", figures.safe_mph.side_impact, upsets_bikes=True)
        return stopped, Fate(struck.mph, blows, factor, hazard)
    if kind == "head_on":
        return _head_on(vehicle, struck), _head_on(struck, vehicle)
    return _shunt(vehicle, struck, True, figures), _shunt(struck, vehicle, False, figures)


def rammed(fate: Fate, figures: Figures) -> Fate:
    """The fate of a vehicle that another has driven into."""
    return replace(fate, rating=fate.rating + figures.ram_bonus)


def scraped(vehicle: Vehicle, figures: Figures) -> Fate:
    """Glancing off a wall is like losing a sideswipe to something stopped."""
    hazard = Hazard("scrape", figures.safe_mph.opposed_sideswipe, upsets_bikes=True)
    return Fate(max(0, vehicle.mph - OPPOSED_MPH), 1, vehicle_factor(vehicle.mph), hazard)


def sideswipe_roll(grip: Grip, ramming: bool) -> Roll:
    """A driver's roll in a sideswipe, where the higher wins."""
    terms = (grip.optimum(upset=True), *grip.penalties)
    return Roll(6).plus(
        *(Modifier(-each.value, each.reason) for each in terms),
        Modifier(RAMMING if ramming else 0, "ramming"),
    )


def sideswipe_chances(mine: Roll, theirs: Roll) -> dict[int, Fraction]:
    """The chances of winning (1), tying (0) and losing (-1)."""
    signs = [(a > b) - (a < b) for a, b in product(mine.totals, theirs.totals)]
    return {sign: Fraction(signs.count(sign), len(signs)) for sign in (1, 0, -1)}


def sideswiped(vehicle: Vehicle, other: Vehicle, won: bool, figures: Figures) -> Fate:
    """One vehicle's fate in a sideswipe. In a tie, both lose."""
    mine, theirs, safe = vehicle_factor(vehicle.mph), vehicle_factor(other.mph), figures.safe_mph
    same_way = degrees_between(travel_heading(vehicle), travel_heading(other)) <= _OPPOSED - _SAME_WAY
    if same_way and mine and theirs:
        hazard = None if won else Hazard("sideswipe", safe.sideswipe, upsets_bikes=True)
        return Fate(max(0, vehicle.mph - SIDESWIPE_MPH), int(not won), abs(mine - theirs), hazard)
    hazard = Hazard("sideswipe", safe.sideswipe if won else safe.opposed_sideswipe, upsets_bikes=True)
    return Fate(max(0, vehicle.mph - OPPOSED_MPH), int(not won), mine + theirs, hazard)


def crash_terms(
    faces: tuple[int, ...], rating: int, vehicle: Vehicle, facing: Facing, figures: Figures
) -> list[Modifier]:
    """Each blow is d6 + rating - armour, at least 0, on Dark Future's scale; the sum is raised to ours."""
    armour = sp_at(vehicle, facing) // SP_PER_ARMOUR
    force = rating * len(faces)
    stopped = sum(min(armour, face + rating) for face in faces)
    scaled = (figures.crash_scale - 1) * (sum(faces) + force - stopped)
    return [
        Modifier(force, "speed"),
        Modifier(-stopped, f"{facing} armour"),
        Modifier(scaled, f"to make it x{figures.crash_scale}"),
    ]


def _head_on(vehicle: Vehicle, other: Vehicle) -> Fate:
    both = vehicle_factor(vehicle.mph) + vehicle_factor(other.mph)
    if vehicle.kind == other.kind:
        return Fate(0, both, both, throws_rider=vehicle.kind == "bike")
    if vehicle.kind == "bike":
        return Fate(0, 1, both, throws_rider=True, destroyed=True)
    return Fate(max(0, vehicle.mph - BIKE_HEAD_ON_MPH), 1, both, loses_control=True)


def _shunt(vehicle: Vehicle, other: Vehicle, is_behind: bool, figures: Figures) -> Fate:
    difference = abs(vehicle_factor(vehicle.mph) - vehicle_factor(other.mph))
    blows = min(1, difference), difference
    if vehicle.kind == other.kind:
        hazard = Hazard("shunt", figures.safe_mph.shunt, upsets_bikes=True, panics=is_behind)
        return Fate(divide(vehicle.mph + other.mph, 2), *blows, hazard)
    if vehicle.kind == "bike":
        return Fate(other.mph, *blows, loses_control=True)
    return Fate(max(0, vehicle.mph - BIKE_SHUNT_MPH) if is_behind else vehicle.mph, *blows)
