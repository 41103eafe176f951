"""Asking a side whose orders have answered for it all turn whether it wants to change any."""

from game.engine.core.referee import Referee
from game.engine.events import Asked


def ask_for_a_review(referee: Referee) -> bool:
    """At the end of a turn that is not the last, ask the next such side. False when there is none."""
    state = referee.state
    if not state.figures.orders_stand or not 0 < state.turn < state.scenario.turn_limit:
        return False
    for side in state.scenario.sides:
        if side not in state.sides_asked:
            able = (one for one in state.characters.values() if one.side == side and one.status == "active")
            if first := next(able, None):
                referee.emit(Asked(side, "review", first.id, len(state.queue)))
                return True
    return False
