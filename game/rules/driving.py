"""Steering, changes of speed, crashes and people in the road."""

from typing import Literal

from game.board.geometry import DEGREES_PER_HEADING, HEADINGS, MM, Point, degrees_between, offset
from game.rules.catalogue import Figures
from game.rules.chart import MOVE, vehicle_factor
from game.rules.pieces import Vehicle
from game.rules.rolls import Modifier

Pose = tuple[Point, int]  # the centre of the base, and its heading
CrashKind = Literal["obstacle", "head_on", "shunt", "side"]

MOVE_OFF_MPH = 20
REVERSE_MPH = 10
SP_PER_ARMOUR = 5
_SAME_WAY, _OPPOSED = 45, 135


def steering_angles(figures: Figures) -> range:
    """Degrees; positive is to the right."""
    return range(-figures.steer_degrees, figures.steer_degrees + 1, DEGREES_PER_HEADING)


def speed_range(vehicle: Vehicle) -> range:
    """The speeds that one action can reach."""
    chassis = vehicle.chassis
    fastest = min(chassis.top_mph, vehicle.mph + chassis.acceleration)
    return range(max(0, vehicle.mph - chassis.braking), fastest + 1)


def move_off_limit(vehicle: Vehicle, reverse: bool) -> int:
    return min(vehicle.chassis.top_mph, REVERSE_MPH if reverse else MOVE_OFF_MPH)


def travel_heading(vehicle: Vehicle) -> int:
    return (vehicle.heading + HEADINGS // 2 * vehicle.reversing) % HEADINGS


def poses(vehicle: Vehicle, steer: int) -> list[Pose]:
    """A move, start included: a pivot about the rear axle, then 8 cm ahead. Reversing backs up first."""
    move = [(vehicle.position, vehicle.heading)]
    if vehicle.reversing:
        move.append((offset(vehicle.position, vehicle.heading, -MOVE), vehicle.heading))
    arm = vehicle.chassis.axle_mm * MM
    axle = offset(move[-1][0], vehicle.heading, -arm)
    for step in range(1, abs(steer) // DEGREES_PER_HEADING + 1):
        heading = (vehicle.heading + (step if steer > 0 else -step)) % HEADINGS
        move.append((offset(axle, heading, arm), heading))
    if not vehicle.reversing:
        position, heading = move[-1]
        move.append((offset(position, heading, MOVE), heading))
    return move


def crash_blows(vehicle: Vehicle, struck: Vehicle | None) -> tuple[CrashKind, int, int]:
    """The kind of crash, how many blows each vehicle takes, and their rating."""
    factor = vehicle_factor(vehicle.mph)
    if struck is None or struck.mph == 0:
        return "obstacle", factor, factor
    theirs = vehicle_factor(struck.mph)
    angle = degrees_between(travel_heading(vehicle), travel_heading(struck))
    if angle >= _OPPOSED:
        return "head_on", factor + theirs, factor + theirs
    if angle <= _SAME_WAY:
        difference = abs(factor - theirs)
        return "shunt", min(1, difference), difference
    return "side", factor, factor


def crash_terms(faces: tuple[int, ...], rating: int, vehicle: Vehicle, figures: Figures) -> list[Modifier]:
    """Each blow is d6 + rating - armour, at least 0, on Dark Future's scale; the sum is raised to ours."""
    armour = vehicle.chassis.sp // SP_PER_ARMOUR
    force = rating * len(faces)
    stopped = sum(min(armour, face + rating) for face in faces)
    scaled = (figures.crash_scale - 1) * (sum(faces) + force - stopped)
    return [
        Modifier(force, "speed"),
        Modifier(-stopped, "armour"),
        Modifier(scaled, f"to make it x{figures.crash_scale}"),
    ]


def dive_needed(vehicle: Vehicle, figures: Figures) -> int:
    return figures.dive_base + vehicle_factor(vehicle.mph)
