"""Doors, markers and the roles' abilities."""

from typing import Literal

from game.board.geometry import Point
from game.engine.commands import Ability
from game.engine.events.base import Event
from game.rules.rolls import Modifier, Rolled


class DoorShot(Event, frozen=True):
    unit: str
    door: str
    rolled: Rolled
    faces: tuple[int, ...]
    modifiers: tuple[Modifier, ...]
    damage: int


class DoorChanged(Event, frozen=True):
    door: str
    change: Literal["opened", "shut", "locked", "lock_broken", "destroyed"]


class MarkersDealt(Event, frozen=True):
    """Who lies under which marker. No log tells it."""

    side: str
    under: dict[str, str]


class Revealed(Event, frozen=True):
    """`character` takes the marker's place and its id; a decoy has none."""

    unit: str
    character: str | None
    cause: Literal["ambush", "spotted", "flushed"]


class AbilityUsed(Event, frozen=True):
    unit: str
    ability: Ability
    target: str | None


class FavourGranted(Event, frozen=True):
    unit: str
    favour: str


class Rallied(Event, frozen=True):
    unit: str


class Filmed(Event, frozen=True):
    unit: str


class Frozen(Event, frozen=True):
    unit: str


class Rigged(Event, frozen=True):
    unit: str
    faces: tuple[int, ...]
    through: int


class RigFailed(Event, frozen=True):
    unit: str


class Treated(Event, frozen=True):
    unit: str
    healed: int


class Revived(Event, frozen=True):
    unit: str
    to: Point
