"""Letting a standing order answer in place of the player."""

from msgspec.structs import astuple

from game.engine import commands as c
from game.engine.apply import apply
from game.engine.core import dispatch
from game.engine.core.referee import Referee
from game.engine.events import Asked, Obeyed, OrderEnded
from game.engine.orders import simple
from game.errors import IllegalCommandError


def obey(referee: Referee, asked: Asked) -> bool:
    """Answer the question that has just been put, if an order can. Returns whether one did."""
    order = referee.state.orders.get(asked.unit)
    strikes_back = asked.decision == "defend" and asked.unit in referee.state.striking_back
    if not (strikes_back or order):
        return False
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
