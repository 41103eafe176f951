"""Which commands answer which decision, and `decide`, which turns a command into events."""

from collections.abc import Callable, Iterator
from typing import Any

import msgspec

from game.engine import commands as c
from game.engine.actions import driving, fighting, gun_drill, shooting, walking
from game.engine.events import Asked, Decision, Event, TurnPassed, Waited, Woken
from game.engine.referee import Plan, Referee, Routine, find, refuse
from game.engine.state import State
from game.engine.turns import phases
from game.errors import IllegalCommandError
from game.rules.dice import Dice
from game.rules.pieces import Vehicle

QUESTIONS: dict[Decision, str] = {
    "move_off": "move off or stay stopped",
    "drive": "make its move",
    "walk": "move or stay",
    "act": "act or wait",
    "defend": "strike back or only defend",
}


def _plan_wait(state: State, command: c.Wait) -> Routine:
    return Routine((Waited(command.unit),))


def _plan_pass(state: State, command: c.PassTurn) -> Routine:
    side = _pending(state).side
    if command.side != side:
        refuse(f"the decision is with the {side}, not the {command.side}")
    if side in state.passed:
        refuse(f"the {side} have already passed this turn")
    return Routine((TurnPassed(side),))


def _plan_wake(state: State, command: c.Wake) -> Routine:
    asked, sleeper = _pending(state), state.character_of(find(state, command.unit))
    if sleeper.side != asked.side:
        refuse(f"{sleeper.name} is not one of the {asked.side}")
    if sleeper.status != "active":
        refuse(f"{sleeper.name} is out of action")
    if sleeper.awake or (asked.decision, asked.unit) == ("act", sleeper.id):
        refuse(f"{sleeper.name} is already awake")
    return Routine((Woken(sleeper.id), asked))


_ON_ITS_OWN_MOMENT: tuple[Decision, ...] = ("move_off", "drive", "walk", "act")
_PLANNERS: dict[type[c.Command], tuple[Callable[[State, Any], Plan], tuple[Decision, ...]]] = {
    c.MoveOff: (driving.plan_move_off, ("move_off",)),
    c.Drive: (driving.plan_drive, ("drive",)),
    c.Walk: (walking.plan_walk, ("walk",)),
    c.Charge: (walking.plan_charge, ("walk",)),
    c.Fire: (shooting.plan_shot, ("act",)),
    c.Aim: (shooting.plan_aim, ("act",)),
    c.Fight: (fighting.plan_fight, ("act",)),
    c.Reload: (gun_drill.plan_reload, ("act",)),
    c.Unjam: (gun_drill.plan_unjam, ("act",)),
    c.PickUp: (gun_drill.plan_pick_up, ("act",)),
    c.Defend: (fighting.plan_defence, ("defend",)),
    c.Wait: (_plan_wait, ("move_off", "walk", "act")),
    c.PassTurn: (_plan_pass, _ON_ITS_OWN_MOMENT),
    c.Wake: (_plan_wake, _ON_ITS_OWN_MOMENT),
}


def well_formed(command: c.Command) -> c.Command:
    """The command as a record would give it back; a float or a stray type must not reach the state."""
    if type(command) not in _PLANNERS:
        refuse(f"{command!r} is not a command")
    try:
        return msgspec.convert(msgspec.to_builtins(command), type(command))
    except (msgspec.ValidationError, TypeError) as error:
        raise IllegalCommandError(f"{command!r} is malformed: {error}") from error


def plan(state: State, command: c.Command) -> Plan:
    """Check a command and measure it, rolling nothing."""
    asked = _pending(state)
    planner, answers = _PLANNERS[type(command)]
    unit = asked.unit if isinstance(command, c.Wake) else getattr(command, "unit", asked.unit)
    if find(state, unit).id != asked.unit or asked.decision not in answers:
        refuse(f"it is for {state.piece(asked.unit).name} ('{asked.unit}') to {QUESTIONS[asked.decision]}")
    return planner(state, command)


def decide(state: State, command: c.Command | None, dice: Dice) -> list[Event]:
    """All that follows from a command, up to the next decision. No command opens the game."""
    referee = Referee(state, dice)
    if command is not None:
        plan(state, command).carry_out(referee)
    phases.run_on(referee)
    return referee.events


def options(state: State) -> Iterator[c.Command]:
    asked = state.pending
    if asked is None:
        return
    unit = state.piece(asked.unit)
    if asked.decision == "defend":
        yield from (c.Defend(unit.id, strike_back) for strike_back in (True, False))
        return
    if isinstance(unit, Vehicle):
        moving = asked.decision == "drive"
        yield from driving.driving_options(state, unit) if moving else driving.move_off_options(unit)
    elif asked.decision == "walk":
        yield from walking.walking_options(state, unit)
    else:
        yield from phases.business(state, unit)
        if gun_drill.can_top_up(state, unit):
            yield c.Reload(unit.id)
    if asked.decision != "drive":
        yield c.Wait(unit.id)
    if asked.side not in state.passed:
        yield c.PassTurn(asked.side)
    for other in state.characters.values():
        asleep = other.side == asked.side and other.status == "active" and not other.awake
        if asleep and other is not unit and gun_drill.can_top_up(state, other):
            yield c.Wake(other.id)


def _pending(state: State) -> Asked:
    if state.pending is None:
        raise IllegalCommandError("the game is over")
    return state.pending
