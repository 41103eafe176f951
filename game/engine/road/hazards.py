"""What the ground under a move holds, and rolling for hazards of every kind."""

from collections.abc import Sequence
from itertools import pairwise

from game.board.geometry import CM, steps_along
from game.board.shapes import Shape, overlaps
from game.board.terrain import DEBRIS, OFF_ROAD, ROAD, SAND
from game.engine.core.referee import Referee
from game.engine.core.state import State
from game.engine.events import ControlLost, HazardRolled, SpeedChanged
from game.engine.road.sweep import Sweep
from game.rules import control
from game.rules.control import Grip, Hazard
from game.rules.fixtures import Patch
from game.rules.units import Character, Vehicle
from game.rules.wounds import SERIOUS


def grip(state: State, vehicle: Vehicle, oil: int = 0, dual: bool = False) -> Grip:
    return control.grip_of(vehicle, state.driver_of(vehicle), state.figures, oil, dual)


def patches_met(state: State, vehicle: Vehicle, swept: Sweep) -> tuple[Patch, ...]:
    """The patches that a move meets; not those that only its tail is still over from the last move."""
    nose = Shape(vehicle.base.points[2:] if vehicle.reversing else vehicle.base.points[:2], 1)
    met = (patch for patch in state.patches if swept.covers(patch.shape))
    return tuple(each for each in met if overlaps(nose, each.shape) or not overlaps(vehicle.base, each.shape))


def ground_hazards(
    state: State, swept: Sweep, patches: Sequence[Patch], steady: bool, turning: bool
) -> list[Hazard]:
    """The hazards of the ground under the vehicle's centre, one of each kind."""
    safe, kinds = state.figures.safe_mph, {patch.kind for patch in patches}
    ground = state.board.ground_in(swept.bounds)
    if ground != {ROAD}:  # only then is it worth a closer look
        path = [point for (a, _), (b, _) in pairwise(swept.poses) for point in steps_along(a, b, CM)]
        ground = {state.board.ground_at(point) for point in path[1:]}
    if ground <= {ROAD} and not (kinds or state.clouds):
        return []
    met = {
        Hazard("off road", safe.off_road): OFF_ROAD in ground,
        Hazard("sand", safe.sand, turning): SAND in ground or "sand" in kinds,
        Hazard("debris", safe.debris, True): DEBRIS in ground or "debris" in kinds,
        Hazard("smoke", safe.smoke): any(swept.covers(cloud.shape) for cloud in state.clouds),
        Hazard("mines", safe.mines, True): "mines" in kinds,
        Hazard("oil", safe.oil_straight if steady and not turning else safe.oil, turning): "oil" in kinds,
    }
    return [hazard for hazard, is_met in met.items() if is_met]


def face(referee: Referee, unit: str, hazards: Sequence[Hazard], held: Grip | None = None) -> None:
    """Roll for each that the vehicle is too fast for, until control is lost."""
    held = held or grip(referee.state, referee.state.vehicles[unit])
    for hazard in control.in_turn(hazards):
        vehicle = referee.state.vehicles[unit]
        if vehicle.mph <= hazard.safe_mph or vehicle.out_of_control:
            continue
        rolled = control.hazard_roll(held, hazard, vehicle.mph).throw(referee.dice)
        outcome = control.outcome_of(rolled.total, held, hazard, vehicle.braked)
        referee.emit(HazardRolled(unit, hazard.name, hazard.safe_mph, rolled, outcome))
        if outcome == "panic":
            slower = max(0, vehicle.mph - rolled.total * control.PANIC_MPH_A_POINT)
            referee.emit(SpeedChanged(unit, slower, "panic"))
        elif outcome == "lost":
            lose_control(referee, unit)


def lose_control(referee: Referee, unit: str) -> None:
    vehicle = referee.state.vehicles[unit]
    if vehicle.mph and not vehicle.out_of_control:
        referee.emit(ControlLost(unit))


def driver_hurt(referee: Referee, before: Character) -> None:
    """A wound to one who is still at the wheel is a hazard. With the driver out, it simply runs on."""
    state = referee.state
    after, vehicle = state.characters[before.id], state.vehicles.get(before.aboard or "")
    if vehicle and after.damage > before.damage and state.driver_of(vehicle) is after:
        safe, badly = state.figures.safe_mph, after.damage - before.damage >= SERIOUS
        hazard = (
            Hazard("driver injured", safe.driver_injured, True)
            if badly
            else Hazard("driver hurt", safe.driver_hurt, True)
        )
        face(referee, vehicle.id, [hazard])
