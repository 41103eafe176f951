"""`apply` writes an event into the state. It decides nothing, so an old record opens under new rules."""

from functools import cache

from game.engine.events import Event
from game.engine.facts import arms, bodies, goals, road, table, turn  # noqa: F401 - each registers its events
from game.engine.facts.changes import record
from game.engine.state import State

_fact_of = cache(record.dispatch)


def apply(state: State, event: Event) -> State:
    return _fact_of(type(event))(event, state)
