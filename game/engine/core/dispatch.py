"""Which commands answer which decision, and `decide`, which turns a command into events."""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec.structs import astuple

from game.engine import commands as c
from game.engine import events as e
from game.engine.actions import (
    abilities,
    climbing,
    doors,
    driving,
    fighting,
    grenades,
    markers,
    orders,
    passengers,
    preparation,
    shooting,
    suppression,
    walking,
    weapon_handling,
)
from game.engine.apply import apply
from game.engine.combat.gun_choice import at_station, manning
from game.engine.core.referee import FixedPlan, Plan, Referee, find, refuse
from game.engine.core.state import State
from game.engine.events import (
    Asked,
    Decision,
    Event,
    Obeyed,
    OrderEnded,
    PhasePassed,
    TurnPassed,
    Waited,
    Woken,
)
from game.engine.goals.objectives import judge
from game.engine.goals.victory import sudden_end
from game.engine.turns import firefight, opening, phases
from game.errors import IllegalCommandError
from game.rules.dice import Dice
from game.rules.units import Character

QUESTIONS: dict[Decision, str] = {
    "fast_draw": "choose whether to draw fast",
    "move_off": "move off or stay stopped",
    "drive": "make its move",
    "walk": "move or stay",
    "act": "act or wait",
    "declare": "declare its actions",
    "count": "move, act or wait",
    "defend": "strike back or only defend",
}


def _plan_wait(state: State, command: c.Wait) -> FixedPlan:
    return FixedPlan((Waited(command.unit),))


def _plan_pass(state: State, command: c.PassTurn | c.PassPhase) -> FixedPlan:
    side = _pending(state).side
    if command.side != side:
        refuse(f"the decision is with the {side}, not the {command.side}")
    if side in state.passed and side not in state.passed_the_phase:
        refuse(f"the {side} have already passed this turn")
    if isinstance(command, c.PassTurn):
        return FixedPlan((TurnPassed(side),))
    if state.is_firefight or side in state.passed:
        refuse(
            "a firefight has no phases"
            if state.is_firefight
            else f"the {side} have already passed this phase"
        )
    return FixedPlan((PhasePassed(side),))


def _plan_order(state: State, command: c.GiveOrder) -> orders.OrderPlan:
    asked, ordered = _pending(state), orders.ordered(state, command)
    after = apply(state, ordered)
    first = plan(after, orders.answer(after, asked, after.orders[command.unit]))
    route = orders.route_of(state, state.characters[command.unit], command.to) if command.to else ()
    return orders.OrderPlan((ordered, asked), first, route)


def _plan_wake(state: State, command: c.Wake) -> FixedPlan:
    asked, sleeper = _pending(state), state.character_of(find(state, command.unit))
    if sleeper.side != asked.side:
        refuse(f"{sleeper.name} is not one of the {asked.side}")
    if sleeper.status != "active":
        refuse(f"{sleeper.name} is out of action")
    if sleeper.awake or (asked.decision, asked.unit) == ("act", sleeper.id):
        refuse(f"{sleeper.name} is already awake")
    return FixedPlan((Woken(sleeper.id), asked))


_MOVING: tuple[Decision, ...] = ("walk", "count")
_ACTING: tuple[Decision, ...] = ("act", "count")
_ON_ITS_OWN_MOMENT: tuple[Decision, ...] = ("move_off", "drive", "walk", "act", "declare", "count")
_PLANNERS: dict[type[c.Command], tuple[Callable[[State, Any], Plan], tuple[Decision, ...]]] = {
    c.MoveOff: (driving.plan_move_off, ("move_off",)),
    c.Drive: (driving.plan_drive, ("drive",)),
    c.Lay: (passengers.plan_lay, _ACTING),
    c.GetIn: (passengers.plan_get_in, _ACTING),
    c.GetOut: (passengers.plan_get_out, _ACTING),
    c.TakeWheel: (passengers.plan_take_wheel, _ACTING),
    c.Walk: (walking.plan_walk, _MOVING),
    c.Charge: (walking.plan_charge, _MOVING),
    c.Climb: (climbing.plan_climb, _MOVING),
    c.Fire: (shooting.plan_shot, _ACTING),
    c.FullAuto: (shooting.plan_full_auto, _ACTING),
    c.Suppress: (suppression.plan_suppress, _ACTING),
    c.Throw: (grenades.plan_throw, _ACTING),
    c.Aim: (shooting.plan_aim, _ACTING),
    c.SeekEdge: (preparation.plan_edge, _ACTING),
    c.ChangeStance: (preparation.plan_stance, _ACTING),
    c.Fight: (fighting.plan_fight, _ACTING),
    c.Reload: (weapon_handling.plan_reload, _ACTING),
    c.Unjam: (weapon_handling.plan_unjam, _ACTING),
    c.ChangeGun: (weapon_handling.plan_change, _ACTING),
    c.Drop: (weapon_handling.plan_drop, _ACTING),
    c.PickUp: (weapon_handling.plan_pick_up, _ACTING),
    c.UseDoor: (doors.plan_use_door, _ACTING),
    c.ShootDoor: (doors.plan_breach, _ACTING),
    c.Spot: (markers.plan_spot, _ACTING),
    c.UseAbility: (abilities.plan_ability, _ACTING),
    c.Reveal: (markers.plan_reveal, ("walk", *_ACTING)),
    c.Defend: (fighting.plan_defence, ("defend",)),
    c.Declare: (firefight.plan_declare, ("declare",)),
    c.Wait: (_plan_wait, ("move_off", "walk", *_ACTING)),
    c.FastDraw: (preparation.plan_fast_draw, ("fast_draw", *_ON_ITS_OWN_MOMENT)),
    c.PassTurn: (_plan_pass, _ON_ITS_OWN_MOMENT),
    c.PassPhase: (_plan_pass, _ON_ITS_OWN_MOMENT),
    c.GiveOrder: (_plan_order, ("move_off", "drive", "walk", *_ACTING)),
    c.CancelOrder: (orders.plan_cancel, _ON_ITS_OWN_MOMENT),
    c.AlwaysStrikeBack: (orders.plan_striking_back, ("defend", *_ON_ITS_OWN_MOMENT)),
    c.Wake: (_plan_wake, ("move_off", "drive", "walk", "act")),
}
_MAY_DECIDE = (
    *(e.Moved, e.Dived, e.Skidded, e.Shoved, e.Spun, e.Deflected, e.BailedOut, e.Seated, e.Arrived),
    *(e.Fell, e.Revived, e.Wrecked, e.LeftTheTable, e.Revealed),
)
_FOR_ANY_OF_THE_SIDE = (c.Wake, c.FastDraw, c.PassTurn, c.PassPhase, c.CancelOrder, c.AlwaysStrikeBack)
_FOR_A_MARKER = (c.Walk, c.Climb, c.UseDoor, c.Reveal, c.Wait, c.GiveOrder, *_FOR_ANY_OF_THE_SIDE)


def well_formed(command: c.Command) -> c.Command:
    """The command as a record would give it back; a float or a stray type must not reach the state."""
    if type(command) not in _PLANNERS and type(command) is not c.Undo:
        refuse(f"{command!r} is not a command")
    try:
        return msgspec.convert(msgspec.to_builtins(command), type(command))
    except (msgspec.ValidationError, TypeError) as error:
        raise IllegalCommandError(f"{command!r} is malformed: {error}") from error


def plan(state: State, command: c.Command) -> Plan:
    """Check a command and measure it, rolling nothing."""
    asked = _pending(state)
    planner, answers = _PLANNERS[type(command)]
    unit = asked.unit if isinstance(command, _FOR_ANY_OF_THE_SIDE) else getattr(command, "unit", asked.unit)
    if find(state, unit).id != asked.unit or asked.decision not in answers:
        refuse(f"it is for {state.piece(asked.unit).name} ('{asked.unit}') to {QUESTIONS[asked.decision]}")
    deciding = state.piece(asked.unit)
    if isinstance(deciding, Character) and deciding.is_marker and not isinstance(command, _FOR_A_MARKER):
        refuse(f"{deciding.name} must be turned over first")
    return planner(
        at_station(state, asked.unit, command.mount) if isinstance(command, c.WithAGun) else state, command
    )


def decide(state: State, command: c.Command | None, dice: Dice) -> list[Event]:
    """All that follows from a command, up to the next decision. No command opens the game."""
    referee = Referee(state, dice)
    if command is None:
        opening.lay_out(referee)
    else:
        _carry_out(referee, command, plan(state, command))
    sequence = firefight if state.is_firefight else phases
    # What came just before a question has not been judged yet.
    judged, is_due = 0, bool(state.scenario.objectives) or isinstance(command, c.Defend)
    while not referee.state.ended:
        if referee.events and isinstance(asked := referee.events[-1], Asked):
            if not _obey(referee, asked):
                break
        elif is_due or any(isinstance(each, _MAY_DECIDE) for each in referee.events[judged:]):
            judge(referee)
            judged, is_due = len(referee.events), False
            if ended := sudden_end(referee.state):
                referee.emit(ended)
        elif not opening.ask_about_fast_draw(referee):
            judged = len(referee.events)
            sequence.advance(referee)
    return referee.events


def _carry_out(referee: Referee, command: c.Command, planned: Plan) -> None:
    if isinstance(command, c.WithAGun) and (manned := manning(referee.state, command.unit, command.mount)):
        referee.emit(manned)
    planned.carry_out(referee)


def _obey(referee: Referee, asked: Asked) -> bool:
    """Whether a standing order has answered the question that was about to be put."""
    order = referee.state.orders.get(asked.unit)
    strikes_back = asked.decision == "defend" and asked.unit in referee.state.striking_back
    if not (strikes_back or order):
        return False
    referee.retract_last()
    state = apply(referee.state, obeyed := Obeyed(*astuple(asked)))
    try:
        command = (
            orders.answer(state, asked, order) if order and not strikes_back else c.Defend(asked.unit, True)
        )
        planned = plan(state, command)
    except IllegalCommandError as error:
        referee.emit(OrderEnded(asked.unit, str(error)))
        referee.emit(asked)
        return False
    referee.emit(obeyed)
    _carry_out(referee, command, planned)
    if order and asked.decision != "declare" and orders.is_done(referee.state, asked.unit, order):
        referee.emit(OrderEnded(asked.unit, "it is done"))
    return True


def _pending(state: State) -> Asked:
    if state.pending is None:
        raise IllegalCommandError("the game is over")
    return state.pending
