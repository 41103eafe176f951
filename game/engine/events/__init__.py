"""The facts of a game. docs/record-format.md describes them; testers script against these names."""

# ruff: noqa: F403
from typing import TYPE_CHECKING, Union

from game.engine.events.abilities import *
from game.engine.events.attacks import *
from game.engine.events.base import Event as Event
from game.engine.events.damage import *
from game.engine.events.moving import *
from game.engine.events.objectives import *
from game.engine.events.scenery import *
from game.engine.events.triggers import *
from game.engine.events.turn import *

if TYPE_CHECKING:
    AnyEvent = Event
else:
    AnyEvent = Union[tuple(Event.__subclasses__())]  # noqa: UP007 - lets msgspec pick by `type`
