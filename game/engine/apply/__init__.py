"""`apply` writes an event into the state. It decides nothing, so an old record opens under new rules."""

from functools import cache

from game.engine.apply import attacks, characters, objectives, scenery, turn, vehicles  # noqa: F401
from game.engine.apply.updates import record
from game.engine.core.state import State
from game.engine.events import Event

_fact_of = cache(record.dispatch)


def apply(state: State, event: Event) -> State:
    return _fact_of(type(event))(event, state)
