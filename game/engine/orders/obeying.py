"""Letting a unit's orders answer in place of its player."""

from msgspec.structs import astuple, replace

from game.engine import commands as c
from game.engine.apply import apply
from game.engine.core import dispatch
from game.engine.core.referee import Referee
from game.engine.core.state import State
from game.engine.events import Asked, Obeyed, Ordered, OrderEnded, Waited
from game.engine.orders import engage, lasting, simple
from game.engine.orders.attacks import fair_attacks
from game.engine.orders.news import news_for
from game.engine.turns.prompts import must_be_asked
from game.errors import IllegalCommandError
from game.rules.units import Character


def obey(referee: Referee, asked: Asked, is_repeated: bool) -> bool:
    """Answer the question that has just been put, if an order can. Returns whether one did.

    `is_repeated` says that the player has seen this question already, and gave a command that left it open.
    """
    state, order = referee.state, referee.state.orders.get(asked.unit)
    if asked.decision == "defend" and asked.unit in state.striking_back:
        return _obey_simply(referee, asked, strikes_back=True)
    if asked.decision in ("review", "fast_draw"):
        return False
    if order and not lasting.is_lasting(order.given):
        return _obey_simply(referee, asked, strikes_back=False)
    if asked.decision == "defend" or not state.figures.orders_stand:
        return False
    is_ordered = any(isinstance(each, Ordered) and each.unit == asked.unit for each in referee.events)
    return (is_ordered or not is_repeated) and _obey_lasting(referee, asked, is_repeated)


def _obey_simply(referee: Referee, asked: Asked, strikes_back: bool) -> bool:
    order = referee.state.orders.get(asked.unit)
    referee.retract_last()
    state = apply(referee.state, obeyed := Obeyed(*astuple(asked)))
    try:
        command = (
            simple.answer(state, asked, order) if order and not strikes_back else c.Defend(asked.unit, True)
        )
        planned = dispatch.plan(state, command)
    except IllegalCommandError as error:
        referee.emit(OrderEnded(asked.unit, str(error)))
        referee.emit(asked)
        return False
    referee.emit(obeyed)
    dispatch.carry_out(referee, command, planned)
    if order and asked.decision != "declare" and simple.is_done(referee.state, asked.unit, order):
        referee.emit(OrderEnded(asked.unit, "it is done"))
    return True


def _obey_lasting(referee: Referee, asked: Asked, is_repeated: bool) -> bool:
    referee.retract_last()
    unit, command, was_attacking = referee.state.piece(asked.unit), None, False
    is_woken = isinstance(unit, Character) and unit.awake and asked.decision == "act"
    while not is_woken:
        try:
            command = lasting.answer(replace(referee.state, pending=asked), asked)
            break
        except lasting.OrderOverError as error:
            referee.emit(OrderEnded(unit.id, str(error), error.duty))
            was_attacking |= error.duty != "order"
    state = referee.state
    if command is None and (
        is_woken or asked.decision != "act" or must_ask_to_act(state, state.characters[unit.id], is_repeated)
    ):
        referee.emit(asked)
        return False
    referee.emit(Obeyed(*astuple(asked)))
    if command is None and was_attacking and isinstance(unit, Character):
        command = _at_the_next_best(referee.state, unit)
    if command is None or isinstance(command, c.Wait):
        referee.emit(Waited(unit.id))
    else:
        dispatch.carry_out(referee, command, dispatch.plan(referee.state, command))
    order = referee.state.orders.get(unit.id)
    if order and not isinstance(referee.events[-1], Asked) and lasting.is_done(referee.state, order):
        referee.emit(OrderEnded(unit.id, "it is done"))
    return True


def must_ask_to_act(state: State, one: Character, is_repeated: bool = False) -> bool:
    """Whether one whose orders say nothing is asked for an action: once a phase, and only for news."""
    if one.side in state.passed:
        return False
    if one.side in state.asking_always:
        return must_be_asked(state, one)
    # One who is being played by hand is also asked about an extra action, which is a choice of its own.
    has_an_extra = one.normal_at == state.clock and not state.has_orders(one.id)
    may_be_asked = is_repeated or has_an_extra or one.id not in state.units_asked
    return may_be_asked and news_for(state, one) is not None


def _at_the_next_best(state: State, one: Character) -> c.Command | None:
    """For one who meant to attack, lost its target, and has had its prompt of the phase."""
    attack = max(fair_attacks(state, one), key=lambda each: each.worth, default=None)
    return engage.next_action(attack) if attack else None
