"""The six-phase turn. It runs on by itself and stops only where a player has something to decide."""

from game.board.geometry import MM
from game.engine.actions.driving import plan_drive
from game.engine.actions.walking import allowance
from game.engine.commands import Drive
from game.engine.core.referee import Referee
from game.engine.core.state import State
from game.engine.events import (
    Acted,
    ActionsBegan,
    Asked,
    Decision,
    InitiativeSettled,
    MoveLost,
    PhaseBegan,
    RanOn,
    Slot,
)
from game.engine.goals.open_road import leave_behind
from game.engine.orders.lasting import is_lasting
from game.engine.orders.obeying import must_ask_to_act
from game.engine.road import traffic
from game.engine.road.out_of_control import careen, fight_for_control
from game.engine.turns.bystanders import scatter
from game.engine.turns.initiative import in_order
from game.engine.turns.prompts import must_be_asked
from game.engine.turns.review import ask_for_a_review
from game.engine.turns.upkeep import end_the_turn
from game.rules.actions import has_an_action, is_able, why_not_spend
from game.rules.characters import skill, speed_on_foot
from game.rules.chart import PHASES, moves_in_phase, pedestrian_factor, vehicle_factor
from game.rules.driving import move_off_limit, travel_heading
from game.rules.order import Mover, move_order
from game.rules.units import BYSTANDERS, Character, Unit, Vehicle

_UNROLLED = -1_000_000  # a marker, or a driver who is out of action, ranks below any who rolled initiative
_SHORTEST_WALK = 5 * MM  # less is not worth a prompt


def advance(referee: Referee) -> None:
    if referee.state.step == "set_up" or not _call_next(referee):
        _next_step(referee)


def chart_order(state: State, phase: int) -> tuple[Slot, ...]:
    """Whom the chart moves in a phase of this turn, first to last, at present speeds."""
    clock = max(0, state.turn - 1) * PHASES + phase
    moving = [vehicle for vehicle in state.vehicles.values() if vehicle.mph]
    on_foot = [one for one in state.pedestrians if one.side != BYSTANDERS and is_able(one, clock)]
    units: list[Unit] = [*moving, *on_foot]
    movers = [mover_of(state, unit) for unit in units if moves_in_phase(_factor_of(state, unit), phase)]
    return tuple(
        Slot(
            mover.unit,
            mover.kind,
            mover.speed,
            mover.factor,
            moves_in_phase(mover.factor, phase),
            mover.skill,
        )
        for mover in move_order(movers)
    )


def _factor_of(state: State, unit: Unit) -> int:
    if isinstance(unit, Vehicle):
        return vehicle_factor(unit.mph)
    return pedestrian_factor(speed_on_foot(unit, state.figures))


def mover_of(state: State, unit: Unit) -> Mover:
    if isinstance(unit, Vehicle):
        character, speed, heading = state.characters.get(unit.driver or ""), unit.mph, travel_heading(unit)
        factor, bonus = vehicle_factor(speed), skill(character, "driving") if character else 0
    else:
        character, speed, heading = unit, speed_on_foot(unit, state.figures), unit.heading
        factor, bonus = pedestrian_factor(speed), skill(unit, "running")
    initiative = state.initiative.get(character.id if character else "", _UNROLLED)
    on_road = state.board.on_road(unit.position)
    return Mover(unit.id, unit.kind, speed, factor, bonus, initiative, unit.position, heading, on_road)


def _call_next(referee: Referee) -> bool:
    """Go down the step's queue to the first that has something to do. False when none is left."""
    state = referee.state
    for place in range(state.place, len(state.queue)):
        unit = state.piece(state.queue[place])
        if state.step == "move" and isinstance(unit, Vehicle):
            if unit.mph and (unit.lane is None or traffic.is_in_the_game(state, unit)):
                _call_vehicle(referee, unit, place)
                return True
        elif (
            state.step == "move" and not isinstance(unit, Vehicle) and unit.frozen and unit.status == "active"
        ):
            referee.emit(MoveLost(unit.id, place))
            return True
        elif decision := _decision_for(state, unit):
            referee.emit(Asked(unit.side, decision, unit.id, place))
            return True
    return False


def _decision_for(state: State, unit: Unit) -> Decision | None:
    passed = state.has_passed(unit)
    if isinstance(unit, Vehicle):
        can_go = state.driver_of(unit) and move_off_limit(unit, False, state.figures)
        return "move_off" if can_go and not (passed or unit.mph or unit.wrecked) else None
    if state.step == "move":
        may_move = not (passed or why_not_spend(unit, "move", state.clock))
        return "walk" if may_move and allowance(state, unit) >= _SHORTEST_WALK else None
    if not has_an_action(unit, state.clock):
        return None
    return "act" if unit.awake or _comes_up_to_act(state, unit) else None


def _comes_up_to_act(state: State, one: Character) -> bool:
    """Whether the character is asked for an action, or its orders are."""
    order = state.orders.get(one.id)
    if order and order.given.order in ("reload", "fire"):
        return True
    if not state.figures.orders_stand or (order and not is_lasting(order.given)):
        return not state.has_passed(one) and must_be_asked(state, one)
    return state.has_orders(one.id) or one.on_camera or must_ask_to_act(state, one)


def _call_vehicle(referee: Referee, vehicle: Vehicle, place: int) -> None:
    """A vehicle must move. Its driver is asked how, unless unable, or passing with a clear road ahead."""
    if vehicle.out_of_control and (loss := fight_for_control(referee, vehicle)) != "recover":
        referee.emit(RanOn(vehicle.id, place, driven=referee.state.driver_of(vehicle) is not None))
        careen(referee, vehicle, loss)
        return
    state = referee.state
    if vehicle.lane:
        traffic.drive_on(referee, state.vehicles[vehicle.id], place)
        return
    driven = state.driver_of(vehicle) is not None
    if not driven or state.has_passed(vehicle):
        straight_on = plan_drive(state, Drive(vehicle.id))
        if not driven or straight_on.is_clear:
            referee.emit(RanOn(vehicle.id, place, driven))
            straight_on.carry_out(referee)
            return
    referee.emit(Asked(vehicle.side, "drive", vehicle.id, place))


def _next_step(referee: Referee) -> None:
    state = referee.state
    if state.step == "upkeep":
        referee.emit(PhaseBegan(state.turn, 1, chart_order(state, 1)))
        for vehicle in state.moving_off:
            referee.emit(Acted(state.character_of(state.vehicles[vehicle]).id, "drive"))
    elif state.step == "move":
        referee.emit(ActionsBegan())
    elif leave_behind(referee):
        return  # it may have ended the game, which is judged before the next phase begins
    elif not (state.phase == PHASES and ask_for_a_review(referee)):
        scatter(referee)
        _next_phase(referee)


def _next_phase(referee: Referee) -> None:
    state = referee.state
    if state.phase < PHASES:
        referee.emit(PhaseBegan(state.turn, state.phase + 1, chart_order(state, state.phase + 1)))
    elif end_the_turn(referee):
        referee.emit(InitiativeSettled(tuple(in_order(referee, referee.state.initiative.items()))))
