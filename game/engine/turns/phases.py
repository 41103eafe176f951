"""The six-phase turn. It runs on by itself and stops only where a player has something to decide."""

from collections.abc import Iterator

from game.board.geometry import MM
from game.engine.actions.driving import is_driven, plan_drive
from game.engine.actions.fighting import fight_options
from game.engine.actions.gun_drill import tasks
from game.engine.actions.shooting import shooting_options
from game.engine.actions.walking import allowance
from game.engine.commands import Command, Drive
from game.engine.events import (
    Acted,
    ActionsBegan,
    Asked,
    Decision,
    InitiativeRolled,
    InitiativeSettled,
    PhaseBegan,
    RanOn,
    RolledOff,
    Slot,
    TurnBegan,
)
from game.engine.harm import death_save
from game.engine.referee import Referee
from game.engine.state import State
from game.engine.victory import end_at_turn_limit, sudden_end
from game.rules.actions import is_able, why_not_act
from game.rules.characters import combat_sense, initiative_roll, skill, speed_on_foot
from game.rules.chart import PHASES, moves_in_phase, pedestrian_factor, vehicle_factor
from game.rules.driving import travel_heading
from game.rules.order import Actor, Mover, action_order, move_order
from game.rules.pieces import Character, Unit, Vehicle
from game.rules.rolls import Roll

_ROLL_OFF = Roll(10)
_SHORTEST_WALK = 5 * MM  # less is not worth a prompt


def run_on(referee: Referee) -> None:
    """Play on until a decision is pending or the game has ended."""
    while not (referee.events and isinstance(referee.events[-1], Asked)) and not referee.state.ended:
        if ended := sudden_end(referee.state):
            referee.note(ended)
        elif not _call_next(referee):
            _next_step(referee)


def chart_order(state: State, phase: int) -> tuple[Slot, ...]:
    """Whom the chart moves in a phase of this turn, first to last, at present speeds."""
    clock = state.clock - state.phase + phase
    moving = [vehicle for vehicle in state.vehicles.values() if vehicle.mph]
    on_foot = [pedestrian for pedestrian in state.pedestrians if is_able(pedestrian, clock)]
    units: list[Unit] = [*moving, *on_foot]
    # A driver who is out of action has rolled no initiative, and ranks below any who have.
    unrolled = min(state.initiative.values(), default=0) - 1
    movers = [_mover(state, unit, unrolled) for unit in units]
    return tuple(
        Slot(
            mover.unit,
            mover.kind,
            mover.speed,
            mover.factor,
            moves_in_phase(mover.factor, phase),
            mover.skill,
        )
        for mover in move_order([mover for mover in movers if moves_in_phase(mover.factor, phase)])
    )


def business(state: State, character: Character) -> Iterator[Command]:
    """The actions worth asking about. A character with none is idle."""
    yield from tasks(state, character)
    yield from fight_options(state, character)
    yield from shooting_options(state, character)


def _mover(state: State, unit: Unit, unrolled: int) -> Mover:
    if isinstance(unit, Vehicle):
        character, speed, heading = state.driver_of(unit), unit.mph, travel_heading(unit)
        factor, bonus = vehicle_factor(speed), skill(character, "driving")
    else:
        character, speed, heading = unit, speed_on_foot(unit, state.figures), unit.heading
        factor, bonus = pedestrian_factor(speed), skill(character, "running")
    initiative = state.initiative.get(character.id, unrolled)
    on_road = state.board.on_road(unit.position)
    return Mover(unit.id, unit.kind, speed, factor, bonus, initiative, unit.position, heading, on_road)


def _call_next(referee: Referee) -> bool:
    """Go down the step's queue to the first that has something to do. False when none is left."""
    state = referee.state
    for place in range(state.place, len(state.queue)):
        unit = state.piece(state.queue[place])
        if state.step == "move" and isinstance(unit, Vehicle):
            if unit.mph:
                _call_vehicle(referee, unit, place)
                return True
        elif decision := _decision_for(state, unit):
            referee.note(Asked(unit.side, decision, unit.id, place))
            return True
    return False


def _decision_for(state: State, unit: Unit) -> Decision | None:
    passed = unit.side in state.passed
    if isinstance(unit, Vehicle):
        return "move_off" if not (passed or unit.mph or unit.wrecked) and is_driven(state, unit) else None
    if why_not_act(unit, state.clock):
        return None
    if state.step == "move":
        return "walk" if not passed and allowance(state, unit) >= _SHORTEST_WALK else None
    return "act" if unit.awake or (not passed and any(business(state, unit))) else None


def _call_vehicle(referee: Referee, vehicle: Vehicle, place: int) -> None:
    """A vehicle must move. Its driver is asked how, unless unable, or passing with a clear road ahead."""
    state = referee.state
    driven = is_driven(state, vehicle)
    if not driven or vehicle.side in state.passed:
        straight_on = plan_drive(state, Drive(vehicle.id))
        if not driven or straight_on.is_clear:
            referee.note(RanOn(vehicle.id, place, driven))
            straight_on.carry_out(referee)
            return
    referee.note(Asked(vehicle.side, "drive", vehicle.id, place))


def _next_step(referee: Referee) -> None:
    state = referee.state
    if state.step == "upkeep":
        referee.note(PhaseBegan(state.turn, 1, chart_order(state, 1)))
        for vehicle in state.moving_off:
            referee.note(Acted(state.vehicles[vehicle].driver, "drive"))
    elif state.step == "move":
        referee.note(ActionsBegan())
    elif state.phase < PHASES:
        referee.note(PhaseBegan(state.turn, state.phase + 1, chart_order(state, state.phase + 1)))
    elif state.turn < state.scenario.turn_limit:
        _upkeep(referee)
    else:
        referee.note(end_at_turn_limit(state))


def _upkeep(referee: Referee) -> None:
    referee.note(TurnBegan(referee.state.turn + 1))
    actors = []
    for character in referee.state.characters.values():
        if character.status == "dying":
            death_save(referee, character.id)
        elif character.status == "active":
            rolled = initiative_roll(character, referee.state.figures).throw(referee.dice)
            referee.note(InitiativeRolled(character.id, rolled))
            actors.append(Actor(character.id, rolled.total, combat_sense(character), rolled.die))

    def roll_off(unit: str) -> int:
        rolled = _ROLL_OFF.throw(referee.dice)
        referee.note(RolledOff(unit, rolled))
        return rolled.total

    referee.note(InitiativeSettled(tuple(action_order(actors, roll_off))))
