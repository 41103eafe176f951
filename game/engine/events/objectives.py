"""Steps toward objectives."""

from game.board.geometry import Point
from game.engine.events.base import Event


class Scored(Event, frozen=True):
    """A step toward an objective, counted from 0. On checkpoints each unit has its own `progress`."""

    side: str
    objective: int
    unit: str | None
    progress: int
    points: int


class Escaped(Event, frozen=True):
    """It leaves the table with all aboard, and is no loss."""

    unit: str
    side: str
    objective: int


class ItemTaken(Event, frozen=True):
    unit: str
    item: str


class ItemDropped(Event, frozen=True):
    unit: str
    item: str
    at: Point


class ObjectiveLost(Event, frozen=True):
    """It can no longer be met."""

    side: str
    objective: int
