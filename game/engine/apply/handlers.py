"""The table of what each event does to the state."""

from collections.abc import Callable
from typing import Any, TypeVar

from game.engine.core.state import State
from game.engine.events import Event

Handler = Callable[[Any, State], State]
_Handler = TypeVar("_Handler", bound=Handler)

HANDLERS: dict[type[Event], Handler] = {}
MAY_DECIDE: set[type[Event]] = set()


def applies(*kinds: type[Event], may_decide: bool = False) -> Callable[[_Handler], _Handler]:
    """Declare the handler of some events.

    `may_decide` is for those that move a unit, or put it in or out of play. Objectives and victory are
    judged after them.
    """

    def declare(handler: _Handler) -> _Handler:
        for kind in kinds:
            assert kind not in HANDLERS, f"{kind.__name__} has two handlers"
            HANDLERS[kind] = handler
        if may_decide:
            MAY_DECIDE.update(kinds)
        return handler

    return declare
