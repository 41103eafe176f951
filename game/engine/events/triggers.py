"""What a scenario's triggers do."""

from typing import Literal

from game.engine.events.base import Event
from game.engine.scenario.model import Things


class TriggerSet(Event, frozen=True):
    """Its condition is met, and it will fire at the upkeep of a later turn."""

    trigger: str
    turn: int


class Triggered(Event, frozen=True):
    """Its effects follow as other events."""

    trigger: str
    say: str


class Shown(Event, frozen=True):
    """Its units are due, and each is `arrived` as soon as there is room."""

    things: Things


class Removed(Event, frozen=True):
    """Each of its units that was on the table has `departed`."""

    things: Things


class Departed(Event, frozen=True):
    """It leaves play unharmed, with all aboard, and is no loss."""

    unit: str
    cause: Literal["trigger", "left_behind"]


class Awarded(Event, frozen=True):
    side: str
    points: int
