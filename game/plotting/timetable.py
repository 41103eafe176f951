"""When a vehicle's coming moves fall, by the chart."""

from msgspec import Struct

from game.engine.queries import State
from game.rules.actions import why_not_spend
from game.rules.chart import PHASES, moves_in_phase, vehicle_factor
from game.rules.driving import move_off_limit
from game.rules.units import Vehicle


class Moment(Struct, frozen=True):
    """One move's place in time."""

    clock: int
    left: int  # further moves in the same phase
    may_act: bool  # the driver still has the phase's action

    @property
    def phase(self) -> int:
        return (self.clock - 1) % PHASES + 1

    @property
    def turn(self) -> int:
        return (self.clock - 1) // PHASES + 1


def starting_mph(state: State, vehicle: Vehicle) -> int:
    """The speed of its next move. One that is stopped would move off."""
    return vehicle.mph or move_off_limit(vehicle, False, state.figures)


def next_move(state: State, vehicle: Vehicle) -> Moment:
    """When it next moves; for one that is stopped, if it moves off at its first chance."""
    asked = state.pending
    is_asked = asked is not None and asked.unit == vehicle.id
    to_come = state.queue[state.place - 1 if is_asked else state.place :].count(vehicle.id)
    if not vehicle.mph:
        is_now = state.step == "upkeep" and to_come > 0
        return Moment(state.clock if is_now else state.turn * PHASES + 1, 0, may_act=False)
    if state.step == "upkeep":
        return Moment(
            state.clock,
            moves_in_phase(vehicle_factor(vehicle.mph), 1) - 1,
            vehicle.id not in state.moving_off,
        )
    if state.step == "move" and to_come:
        driver = state.driver_of(vehicle)
        return Moment(
            state.clock,
            to_come - 1,
            bool(driver) and not why_not_spend(state.character_of(vehicle), "drive", state.clock),
        )
    return _in_a_later_phase(state.clock, vehicle.mph)


def move_after(moment: Moment, mph: int, acted: bool) -> Moment:
    """The move that follows one which left the vehicle at a speed above 0."""
    if moment.left:
        return Moment(moment.clock, moment.left - 1, moment.may_act and not acted)
    return _in_a_later_phase(moment.clock, mph)


def _in_a_later_phase(clock: int, mph: int) -> Moment:
    factor = max(1, vehicle_factor(mph))
    while not (moves := moves_in_phase(factor, clock % PHASES + 1)):
        clock += 1
    return Moment(clock + 1, moves - 1, may_act=True)
