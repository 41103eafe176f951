"""What the crew do besides driving and firing: getting in and out, taking the wheel, and laying a trail."""

from collections.abc import Iterator

from game.board.geometry import CM, MM, along_and_across, offset
from game.board.shapes import box, circle, gap, grown
from game.engine.combat.line_of_sight import look, within_reach
from game.engine.combat.wounds import free_spot
from game.engine.commands import GetIn, GetOut, Lay, TakeWheel
from game.engine.core.checks import Payment, find, legal, on_foot, refuse, spend
from game.engine.core.plans import FixedPlan, Plan
from game.engine.core.referee import Referee
from game.engine.core.specs import Spec, declare, if_legal
from game.engine.core.state import State
from game.engine.events import BailedOut, Laid, Seated
from game.engine.road.wrecking import throw_off
from game.errors import IllegalCommandError
from game.rules.chart import MOVE
from game.rules.driving import move_off_limit
from game.rules.units import Character, Vehicle
from game.rules.vehicles import loads_left

_TAILING = 3 * MOVE


class LayPlan(FixedPlan, frozen=True):
    laid: Laid


class GetInPlan(Plan, frozen=True):
    acted: Payment
    seated: Seated
    dragged_out: tuple[Character, ...]

    def carry_out(self, referee: Referee) -> None:
        referee.emit(self.acted)
        at = referee.state.vehicles[self.seated.vehicle].position
        for one in self.dragged_out:
            referee.emit(BailedOut(one.id, free_spot(referee.state, one, at), "dragged"))
        referee.emit(self.seated)


class GetOutPlan(Plan, frozen=True):
    acted: Payment
    vehicle: Vehicle

    def carry_out(self, referee: Referee) -> None:
        referee.emit(self.acted)
        state, unit = referee.state, self.acted.unit
        if self.vehicle.mph:
            throw_off(referee, self.vehicle, [unit])
        else:
            referee.emit(BailedOut(unit, free_spot(state, state.characters[unit], self.vehicle.position)))


def vehicle_of(state: State, character: Character) -> Vehicle:
    vehicle = state.unit_of(character)
    if not isinstance(vehicle, Vehicle):
        raise IllegalCommandError(f"{character.name} is not aboard a vehicle")
    return vehicle


def plan_lay(state: State, command: Lay) -> LayPlan:
    character = state.characters[command.unit]
    vehicle, size = vehicle_of(state, character), state.figures.patch_cm * CM
    if vehicle.driver != character.id:
        refuse("the passives are the driver's")
    if loads_left(vehicle, command.passive) <= 0:
        refuse(f"{vehicle.name} has no {command.passive} left to lay")
    behind = offset(vehicle.position, vehicle.heading, -(vehicle.chassis.length_mm * MM + size) // 2 - MM)
    shape = (
        circle(behind, size // 2) if command.passive == "smoke" else box(behind, vehicle.heading, size, size)
    )
    laid = Laid(character.id, command.passive, shape)
    return LayPlan((spend(state, character, "lay"), laid), laid)


def plan_get_in(state: State, command: GetIn) -> GetInPlan:
    character, vehicle = on_foot(state, command.unit), find(state, command.vehicle)
    if not isinstance(vehicle, Vehicle) or vehicle.wrecked or vehicle.gone:
        raise IllegalCommandError(f"{vehicle.name} is no vehicle that could be driven")
    if state.is_firefight:
        refuse("in a firefight vehicles stay parked")
    if vehicle.mph or not within_reach(state, character, vehicle.base) or not look(state, character, vehicle):
        refuse(f"{vehicle.name} must be stopped, and within reach")
    if vehicle.side != character.side and state.in_action(vehicle):
        refuse(f"{vehicle.name} is held by the {vehicle.side}")
    crew = state.crew_of(vehicle)
    # The fallen are dragged out if they are enemies, or in the seat that is needed.
    dragged = [
        one for one in crew if one.side != character.side or (one.is_down and one.id == vehicle.driver)
    ]
    free = [seat for seat, key in enumerate(vehicle.seats) if key in (None, *(one.id for one in dragged))]
    if not free:
        refuse(f"{vehicle.name} has no free seat")
    return GetInPlan(
        spend(state, character, "get_in"), Seated(character.id, vehicle.id, free[0]), tuple(dragged)
    )


def plan_get_out(state: State, command: GetOut) -> GetOutPlan:
    character = state.characters[command.unit]
    vehicle = vehicle_of(state, character)
    return GetOutPlan(spend(state, character, "get_out"), vehicle)


def plan_take_wheel(state: State, command: TakeWheel) -> FixedPlan:
    character = state.characters[command.unit]
    vehicle = vehicle_of(state, character)
    if state.driver_of(vehicle):
        refuse(f"{vehicle.name} has a driver")
    return FixedPlan((spend(state, character, "take_wheel"), Seated(character.id, vehicle.id, 0)))


def _stopped_within_reach(state: State, character: Character) -> Iterator[GetIn]:
    if not character.aboard:
        near = state.traffic_in(grown(character.base.bounds, state.figures.reach_mm * MM))
        yield from legal(state, plan_get_in, (GetIn(character.id, each.id) for each in near if not each.mph))


def _can_get_in(state: State, character: Character) -> bool:
    return any(_stopped_within_reach(state, character))


def _wheels(state: State, character: Character) -> list[TakeWheel]:
    return [TakeWheel(character.id)] if character.aboard else []


def _nobody_drives(state: State, character: Character) -> bool:
    if not character.aboard or state.driver_of(vehicle_of(state, character)):
        return False
    return any(legal(state, plan_take_wheel, [TakeWheel(character.id)]))


def _loads(state: State, character: Character) -> Iterator[Lay]:
    if character.aboard:
        passives = sorted(vehicle_of(state, character).chassis.passives)
        yield from legal(state, plan_lay, (Lay(character.id, passive) for passive in passives))


def _has_a_use_for_a_load(state: State, character: Character) -> bool:
    if not (character.aboard and vehicle_of(state, character).chassis.passives):
        return False
    # A route makes dual actions by itself, so where orders stand one is no sign that a load is wanted.
    was_declared = character.dual_at == state.clock and not state.figures.orders_stand
    is_timely = was_declared or is_tailed(state, vehicle_of(state, character))
    return is_timely and any(_loads(state, character))


def _exits(state: State, character: Character) -> list[GetOut]:
    return [GetOut(character.id)] if character.aboard else []


def _is_going_nowhere(state: State, character: Character) -> bool:
    """Whether it sits in a stopped vehicle that it cannot drive off, and could get out."""
    vehicle = state.unit_of(character)
    if not isinstance(vehicle, Vehicle) or vehicle.mph:
        return False
    if vehicle.driver == character.id and move_off_limit(vehicle, False, state.figures):
        return False
    return any(legal(state, plan_get_out, [GetOut(character.id)]))


def is_tailed(state: State, vehicle: Vehicle) -> bool:
    for other in state.traffic_in(grown(vehicle.base.bounds, _TAILING)):
        along, across = along_and_across(vehicle.position, vehicle.heading, other.position)
        is_behind = -along > abs(across) and gap(vehicle.base, other.base) <= _TAILING
        if is_behind and other.mph and state.is_foe(vehicle, other):
            return True
    return False


declare(
    Spec(GetIn, plan_get_in, _stopped_within_reach, _can_get_in, aboard=False),
    Spec(TakeWheel, plan_take_wheel, if_legal(plan_take_wheel, _wheels), _nobody_drives, aboard=True),
    Spec(Lay, plan_lay, _loads, _has_a_use_for_a_load, aboard=True),
    Spec(GetOut, plan_get_out, if_legal(plan_get_out, _exits), _is_going_nowhere, aboard=True),
)
