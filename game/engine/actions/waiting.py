"""Doing nothing, for one decision or for several; and choosing when to be asked."""

from game.engine.commands import AskAlways, PassPhase, PassTurn, Wait, Wake
from game.engine.core.checks import deciding_side, own_unit, pending, refuse
from game.engine.core.plans import FixedPlan
from game.engine.core.specs import ACTING, IN_TURN, Spec, declare, if_legal, sample_of_the_side
from game.engine.core.state import State
from game.engine.events import AskingChosen, Noted, PhasePassed, TurnPassed, Waited, Woken
from game.engine.orders.news import chances_of
from game.rules.units import Unit


def plan_wait(state: State, command: Wait) -> FixedPlan:
    if state.figures.orders_stand and pending(state).decision == "act":
        one = state.characters[command.unit]
        return FixedPlan((Noted(one.id, chances_of(state, one)), Waited(one.id)))
    return FixedPlan((Waited(command.unit),))


def plan_pass(state: State, command: PassTurn | PassPhase) -> FixedPlan:
    side = deciding_side(state, command.side)
    if pending(state).decision == "review":
        refuse("the turn is over already")
    if side in state.passed and side not in state.passed_the_phase:
        refuse(f"the {side} have already passed this turn")
    if isinstance(command, PassTurn):
        return FixedPlan((TurnPassed(side),))
    if state.is_firefight:
        refuse("a firefight has no phases")
    if side in state.passed:
        refuse(f"the {side} have already passed this phase")
    return FixedPlan((PhasePassed(side),))


def plan_wake(state: State, command: Wake) -> FixedPlan:
    asked, sleeper = pending(state), state.character_of(own_unit(state, command.unit))
    if sleeper.status != "active":
        refuse(f"{sleeper.name} is out of action")
    if sleeper.awake or (asked.decision, asked.unit) == ("act", sleeper.id):
        refuse(f"{sleeper.name} is already awake")
    return FixedPlan((Woken(sleeper.id), asked))


def plan_asking(state: State, command: AskAlways) -> FixedPlan:
    side = deciding_side(state, command.side)
    if not state.figures.orders_stand:
        refuse("by this game's rules a side is always asked")
    if (side in state.asking_always) == command.on:
        refuse(f"that is already the choice of the {side}")
    return FixedPlan((AskingChosen(side, command.on), pending(state)))


def _askings(state: State, unit: Unit) -> list[AskAlways]:
    return [AskAlways(unit.side, unit.side not in state.asking_always)] if state.figures.orders_stand else []


def _waits(state: State, unit: Unit) -> list[Wait]:
    return [Wait(unit.id)]


def _turn_passes(state: State, unit: Unit) -> list[PassTurn]:
    return [PassTurn(unit.side)]


def _phase_passes(state: State, unit: Unit) -> list[PassPhase]:
    return [PassPhase(unit.side)]


def _sleepers(state: State, unit: Unit) -> list[Wake]:
    return [Wake(one.id) for one in sample_of_the_side(state, unit.side)]


declare(
    Spec(AskAlways, plan_asking, _askings, answers=IN_TURN, for_any_unit=True),
    Spec(Wait, plan_wait, _waits, answers=("move_off", "walk", "review", *ACTING), for_markers=True),
    Spec(PassTurn, plan_pass, if_legal(plan_pass, _turn_passes), answers=IN_TURN, for_any_unit=True),
    Spec(PassPhase, plan_pass, if_legal(plan_pass, _phase_passes), answers=IN_TURN, for_any_unit=True),
    Spec(
        Wake,
        plan_wake,
        if_legal(plan_wake, _sleepers),
        answers=("move_off", "drive", "walk", "act", "review"),
        for_any_unit=True,
    ),
)
