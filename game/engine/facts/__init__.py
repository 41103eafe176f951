"""`apply` writes an event into the state. It decides nothing, so an old record opens under new rules."""

from game.engine.events import Event
from game.engine.facts import arms, bodies, road, table, turn  # noqa: F401 - each registers its events
from game.engine.facts.changes import record
from game.engine.state import State


def apply(state: State, event: Event) -> State:
    return record(event, state)
