"""What a vehicle can still do after its damage, which way it faces, and where its guns bear."""

from functools import lru_cache
from typing import get_args

from msgspec import Struct

from game.board.geometry import CM, DEGREES_PER_HEADING, HEADINGS, Point, along_and_across, offset
from game.board.shapes import Shape, overlaps
from game.rules.catalogue import Chassis, Facing, Material, Passive
from game.rules.figures import Figures
from game.rules.rolls import Modifier
from game.rules.units import Character, FaultName, Vehicle

# For each damage increment passed.
TOP_LOST, ACCELERATION_LOST, HANDLING_LOST = 10, 3, 1
BURST_TYRE_MPH, BURST_TYRE_HANDLING = 60, -2
NO_BRAKES_MPH = 5
GUN_ASKEW = -2
SHARPEST_TURN = 90

_POINTS = {"front": 0, "right": HEADINGS // 4, "rear": HEADINGS // 2, "left": -HEADINGS // 4}
_HORIZON = 1_000_000 * CM


class Performance(Struct, frozen=True):
    top_mph: int
    acceleration: int
    braking: int
    handling: int
    steering: int  # the sharpest turn, in degrees


def faults(vehicle: Vehicle, mount: int | None = None) -> list[FaultName]:
    """The faults that are not jury-rigged: the vehicle's own, and that mount's."""
    return [each.name for each in vehicle.faults if not each.rigged_through and each.mount in (None, mount)]


def worst_fault(vehicle: Vehicle) -> int | None:
    """The place of the worst fault among the vehicle's, or None if all are rigged."""
    unrigged = (place for place, each in enumerate(vehicle.faults) if not each.rigged_through)
    return min(
        unrigged, key=lambda place: get_args(FaultName).index(vehicle.faults[place].name), default=None
    )


def performance(vehicle: Vehicle, figures: Figures) -> Performance:
    chassis = vehicle.chassis
    as_built = Performance(
        chassis.top_mph, chassis.acceleration, chassis.braking, chassis.handling, SHARPEST_TURN
    )
    broken = tuple(faults(vehicle)) if vehicle.faults else ()
    return _worn(
        as_built, chassis.increments, vehicle.hits, broken, figures.damaged_handling, figures.damaged_steering
    )


@lru_cache(maxsize=1024)
def _worn(
    chassis: Performance,
    increments: tuple[int, ...],
    hits: int,
    broken: tuple[FaultName, ...],
    damaged_handling: int,
    damaged_steering: int,
) -> Performance:
    passed = sum(hits <= increment for increment in increments)
    top = max(TOP_LOST, chassis.top_mph - TOP_LOST * passed)
    acceleration = max(1, chassis.acceleration - ACCELERATION_LOST * passed)
    acceleration //= 2 ** (broken.count("weak_engine") + broken.count("gearbox"))
    braking = max(NO_BRAKES_MPH, chassis.braking // 2 ** broken.count("weak_brakes"))
    handling = chassis.handling - HANDLING_LOST * passed + BURST_TYRE_HANDLING * broken.count("burst_tyre")
    handling += damaged_handling * (broken.count("axle") + broken.count("split_tyre"))
    return Performance(
        min(top, BURST_TYRE_MPH) if "burst_tyre" in broken else top,
        0 if "dead_engine" in broken else max(1, acceleration),
        NO_BRAKES_MPH if "no_brakes" in broken else braking,
        max(0, handling),
        damaged_steering if "steering" in broken else SHARPEST_TURN,
    )


def facing_toward(vehicle: Vehicle, point: Point, other: Chassis | None = None) -> Facing:
    """The base's diagonals part the facings. For the centre of an `other` vehicle, both sizes count."""
    along, across = along_and_across(vehicle.position, vehicle.heading, point)
    length = vehicle.chassis.length_mm + (other.length_mm if other else 0)
    width = vehicle.chassis.width_mm + (other.width_mm if other else 0)
    if abs(across) * length > abs(along) * width:
        return "side"
    return "front" if along >= 0 else "rear"


def sp_at(vehicle: Vehicle, facing: Facing) -> int:
    return vehicle.chassis.facings.get(facing, vehicle.chassis.sp)


def bodywork(vehicle: Vehicle, facing: Facing) -> tuple[Material, ...]:
    """What a round passes through to reach the crew. A rider has none."""
    return (Material(f"{facing} armour", sp_at(vehicle, facing)),) if vehicle.kind == "car" else ()


def loads_left(vehicle: Vehicle, passive: Passive) -> int:
    return vehicle.chassis.passives.get(passive, 0) - vehicle.laid.count(passive)


def mounts_of(vehicle: Vehicle, character: str) -> tuple[int, ...]:
    return vehicle.chassis.mounts_by_seat[vehicle.seats.index(character)]


def why_not_work(vehicle: Vehicle, mount: int) -> str | None:
    if not vehicle.faults:
        return None
    broken, weapon = faults(vehicle, mount), vehicle.guns[mount].weapon
    is_turret = vehicle.chassis.all_mounts[mount].points == "turret"
    if "gun_lost" in broken:
        return f"the {weapon.name} is knocked out"
    if "no_power" in broken and (is_turret or weapon.uses_power):
        return f"there is no power for the {weapon.name}"
    if "no_turret" in broken and (is_turret or weapon.uses_fire_control):
        return f"the {weapon.name} has no fire control"
    return None


def arcs(vehicle: Vehicle, mount: int | None, figures: Figures) -> list[tuple[int, int]]:
    """The first and last heading of each wedge that a gun covers. None at all means all round."""
    if mount is None:
        ways, degrees = ["left", "right"] if vehicle.kind == "car" else [], figures.window_degrees
    else:
        points = vehicle.chassis.all_mounts[mount].points
        ways, degrees = [] if points == "turret" else [points], figures.arc_degrees
    half = degrees // DEGREES_PER_HEADING
    return [(vehicle.heading + _POINTS[way] - half, vehicle.heading + _POINTS[way] + half) for way in ways]


def bears_on(vehicle: Vehicle, mount: int | None, target: Shape, figures: Figures) -> bool:
    """Whether any part of a base lies in the arc of a mount, or, with none, of the windows."""
    wedges = arcs(vehicle, mount, figures)
    for edges in wedges:
        if _is_in_the_wedge(vehicle.position, edges, target):
            return True
    return not wedges


@lru_cache(maxsize=256)
def _is_in_the_wedge(position: Point, edges: tuple[int, int], target: Shape) -> bool:
    return overlaps(_wedge(position, edges), target)


@lru_cache(maxsize=256)
def _wedge(position: Point, edges: tuple[int, int]) -> Shape:
    return Shape((position, *(offset(position, heading, _HORIZON) for heading in edges)))


def gunnery_modifiers(vehicle: Vehicle, shooter: Character, figures: Figures) -> list[Modifier]:
    broken, modifiers = faults(vehicle, shooter.mount) if vehicle.faults else [], []
    if "gun_askew" in broken:
        modifiers.append(Modifier(GUN_ASKEW, "gun askew"))
    if "screen" in broken and shooter.id == vehicle.driver:
        modifiers.append(Modifier(figures.shattered_screen, "screen"))
    return modifiers
