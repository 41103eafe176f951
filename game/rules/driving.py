"""Steering, manoeuvres, changes of speed, and people in the road."""

from typing import Literal

from game.board.geometry import CM, DEGREES_PER_HEADING, HEADINGS, MM, Point, offset
from game.rules.chart import MOVE, vehicle_factor
from game.rules.control import Hazard
from game.rules.figures import Figures
from game.rules.units import Vehicle
from game.rules.vehicles import faults, performance

Pose = tuple[Point, int]  # the centre of the base, and its heading
Manoeuvre = Literal[
    "drift_left",
    "drift_right",
    "swerve_left",
    "swerve_right",
    "u_turn_left",
    "u_turn_right",
    "bootlegger",
    "dodge",
    "sideswipe",
    "strike",
]

DRIFTS: tuple[Manoeuvre, ...] = ("drift_left", "drift_right")
U_TURNS: tuple[Manoeuvre, ...] = ("u_turn_left", "u_turn_right")
LANE = 2 * CM
U_TURN_LANES = 6
U_TURN_MPH = 30  # any faster, and control is lost
BOOTLEGGER_MPH = range(31, 61)
MOVE_OFF_MPH = 20
REVERSE_MPH = 10


def steering_angles(vehicle: Vehicle, figures: Figures) -> range:
    """The turns that it can make, in degrees; positive is to the right."""
    sharpest = performance(vehicle, figures).steering
    return range(-sharpest, sharpest + 1, DEGREES_PER_HEADING)


def speed_range(vehicle: Vehicle, figures: Figures) -> range:
    """The speeds that one action can reach."""
    able = performance(vehicle, figures)
    fastest = max(vehicle.mph, min(able.top_mph, vehicle.mph + able.acceleration))
    return range(max(0, vehicle.mph - max(0, able.braking - vehicle.braked)), fastest + 1)


def speed_held(vehicle: Vehicle, is_driven: bool, figures: Figures) -> int:
    """The most that it can keep up after a move: less with no driver, no engine, or damage."""
    if not is_driven:
        return max(0, vehicle.mph - figures.coasting_mph)
    if "dead_engine" in faults(vehicle):
        return max(0, vehicle.mph - figures.dead_engine_mph)
    return min(vehicle.mph, max(performance(vehicle, figures).top_mph, vehicle.mph - figures.coasting_mph))


def move_off_limit(vehicle: Vehicle, reverse: bool, figures: Figures) -> int:
    able = performance(vehicle, figures)
    if not able.acceleration or (reverse and "gearbox" in faults(vehicle)):
        return 0
    return min(able.top_mph, REVERSE_MPH if reverse else MOVE_OFF_MPH)


def travel_heading(vehicle: Vehicle) -> int:
    if vehicle.sliding is not None:
        return vehicle.sliding
    return (vehicle.heading + HEADINGS // 2) % HEADINGS if vehicle.reversing else vehicle.heading


def is_too_fast_for(vehicle: Vehicle, manoeuvre: Manoeuvre | None) -> bool:
    """Whether it would go straight on instead, and lose control."""
    if manoeuvre in U_TURNS:
        return vehicle.mph > U_TURN_MPH
    return manoeuvre == "bootlegger" and vehicle.mph > BOOTLEGGER_MPH[-1]


def poses(vehicle: Vehicle, steer: int = 0, manoeuvre: Manoeuvre | None = None) -> list[Pose]:
    """A move, start included: a pivot about the rear axle, then 8 cm ahead. Reversing backs up first."""
    move = [(vehicle.position, vehicle.heading)]
    way = -1 if manoeuvre and manoeuvre.endswith("left") else 1

    def go(ahead: int, right: int = 0) -> None:
        position, heading = move[-1]
        move.append(
            (offset(position, heading if vehicle.sliding is None else vehicle.sliding, ahead, right), heading)
        )

    if manoeuvre in U_TURNS and not is_too_fast_for(vehicle, manoeuvre):
        radius = (U_TURN_LANES * LANE - vehicle.chassis.width_mm * MM) // 2
        centre = offset(vehicle.position, vehicle.heading, 0, way * radius)
        headings = ((vehicle.heading + way * step) % HEADINGS for step in range(1, HEADINGS // 2 + 1))
        return move + [(offset(centre, heading, 0, -way * radius), heading) for heading in headings]
    if vehicle.reversing:
        go(-MOVE)
    if manoeuvre in ("swerve_left", "swerve_right"):
        go(0, way * LANE)
    arm = vehicle.chassis.axle_mm * MM
    axle = offset(move[-1][0], vehicle.heading, -arm)
    for heading in turning(vehicle.heading, steer):
        move.append((offset(axle, heading, arm), heading))
    if not vehicle.reversing:
        go(MOVE)
    if manoeuvre in (*DRIFTS, "swerve_left", "swerve_right"):
        go(0, way * LANE)
    return move


def turning(heading: int, degrees: int) -> list[int]:
    """Each heading on the way round, but the first."""
    steps = range(1, abs(degrees) // DEGREES_PER_HEADING + 1)
    return [(heading + (step if degrees > 0 else -step)) % HEADINGS for step in steps]


def steering_hazards(steer: int, manoeuvre: Manoeuvre | None, figures: Figures) -> list[Hazard]:
    safe, name = figures.safe_mph, (manoeuvre or "").removesuffix("_left").removesuffix("_right")
    if steer:
        return [Hazard(f"{abs(steer)} degree turn", safe.turns[abs(steer) // DEGREES_PER_HEADING - 1])]
    limits = {"drift": safe.drift, "swerve": safe.swerve, "dodge": safe.dodge, "u_turn": safe.u_turn}
    return [Hazard(name.replace("u_", "U-"), limits[name])] if name in limits else []


def dive_needed(vehicle: Vehicle, figures: Figures) -> int:
    return figures.dive_base + vehicle_factor(vehicle.mph)
