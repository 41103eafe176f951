"""`apply` writes an event into the state. It rolls nothing and refuses nothing, so any record opens.

A few events have consequences that they do not spell out, such as a gun's recharge. Those come from `rules`,
and can change only behind a switch, like any rule.
"""

from game.engine.apply import attacks, characters, objectives, orders, scenery, told, triggers, turn, vehicles  # noqa: F401
from game.engine.apply.handlers import HANDLERS
from game.engine.core.state import State
from game.engine.events import Event


def apply(state: State, event: Event) -> State:
    return HANDLERS[type(event)](event, state)
