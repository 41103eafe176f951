"""From a command to its plan, by the command's declaration."""

import msgspec

from game.engine import commands as c
from game.engine.combat.gun_choice import at_station, manning
from game.engine.core.checks import find, pending, refuse
from game.engine.core.plans import Plan
from game.engine.core.referee import Referee
from game.engine.core.specs import SPECS
from game.engine.core.state import State
from game.engine.events import Decision, Intended
from game.errors import IllegalCommandError

_PREVIEWS, _MOST_PREVIEWS = "previews", 16
QUESTIONS: dict[Decision, str] = {
    "fast_draw": "choose whether to draw fast",
    "move_off": "move off or stay stopped",
    "drive": "make its move",
    "walk": "move or stay",
    "act": "act or wait",
    "declare": "declare its actions",
    "count": "move, act or wait",
    "review": "change any of the side's orders, or carry on",
    "defend": "strike back or only defend",
}


def well_formed(command: c.Command) -> c.Command:
    """The command as a record would give it back; a float or a stray type must not reach the state."""
    if type(command) not in SPECS and type(command) is not c.Undo:
        refuse(f"{command!r} is not a command")
    try:
        return msgspec.convert(msgspec.to_builtins(command), type(command))
    except (msgspec.ValidationError, TypeError) as error:
        raise IllegalCommandError(f"{command!r} is malformed: {error}") from error


def plan(state: State, command: c.Command) -> Plan:
    """Check a command and measure it, rolling nothing."""
    asked, spec = pending(state), SPECS[type(command)]
    deciding = state.piece(asked.unit)
    is_for_another = (
        not spec.for_any_unit and find(state, c.unit_named(command) or asked.unit) is not deciding
    )
    if is_for_another or not spec.can_answer(asked.decision, state.figures.orders_stand):
        raise out_of_turn(state)
    if not spec.suits(deciding):
        refuse(f"{deciding.name} must be turned over first")
    if isinstance(command, c.WithAGun):
        state = at_station(state, asked.unit, command.mount)
    return spec.plan(state, command)


def preview(state: State, command: c.Command) -> Plan:
    """As `plan`, but the latest few are kept, since one of them is likely to be played."""
    previews: dict[c.Command, Plan] = state.known.setdefault(_PREVIEWS, {})
    planned = previews.get(command)
    if planned is None:
        if len(previews) >= _MOST_PREVIEWS:
            previews.clear()
        planned = previews[command] = plan(state, command)
    return planned


def plan_to_play(state: State, command: c.Command) -> Plan:
    """The plan that was previewed, or else a new one. The other previews are let go."""
    previews: dict[c.Command, Plan] = state.known.pop(_PREVIEWS, {})
    return previews.get(command) or plan(state, command)


def out_of_turn(state: State) -> IllegalCommandError:
    asked = pending(state)
    return IllegalCommandError(
        f"it is for {state.piece(asked.unit).name} ('{asked.unit}') to {QUESTIONS[asked.decision]}"
    )


def carry_out(referee: Referee, command: c.Command, planned: Plan) -> None:
    asked, spec = pending(referee.state), SPECS[type(command)]
    if asked.decision not in spec.answers and not spec.is_free:
        referee.emit(Intended(asked.unit, command))
        return
    if isinstance(command, c.WithAGun) and (manned := manning(referee.state, command.unit, command.mount)):
        referee.emit(manned)
    planned.carry_out(referee)
