"""What is done to people and to vehicles."""

from typing import Literal

from game.engine.events.base import Event
from game.rules.catalogue import Facing, Location
from game.rules.criticals import Result
from game.rules.figures import Part
from game.rules.rolls import Modifier
from game.rules.units import FaultName

Cause = Literal[
    "shot",
    "stray",
    "pattern",
    "suppression",
    "blast",
    "fire",
    "own_gun",
    "blow",
    "crash",
    "run_down",
    "mine",
    "explosion",
    "tumble",
    "critical",
]
Fall = Literal["no_hits", "head", "mortal_wound", "failed_save"]


class Struck(Event, frozen=True):
    """The arithmetic of a hit, whether or not it gets through."""

    unit: str
    cause: Cause
    location: Location | None
    location_roll: int | None
    faces: tuple[int, ...]
    modifiers: tuple[Modifier, ...]
    damage: int


class Wounded(Event, frozen=True):
    unit: str
    damage: int
    location: Location


class Severed(Event, frozen=True):
    unit: str
    location: Location


class Stunned(Event, frozen=True):
    unit: str
    through: int  # the last clock phase lost


class Blinded(Event, frozen=True):
    unit: str
    through: int


class SetAlight(Event, frozen=True):
    unit: str
    dice: tuple[str, ...]  # for each upkeep to come


class Fell(Event, frozen=True):
    unit: str
    status: Literal["dying", "dead"]
    reason: Fall


class Damaged(Event, frozen=True):
    unit: str
    damage: int


class CriticalHit(Event, frozen=True):
    """`rolls` are the d6 for the part, unless that was certain, and the d6 for the result."""

    unit: str
    facing: Facing
    part: Part
    rolls: tuple[int, ...]
    result: Result | None  # none for the crew, or for a gun that it does not have
    mount: int | None = None


class GuardRolled(Event, frozen=True):
    """An upgrade's save against a critical."""

    unit: str
    part: Part
    roll: int
    saved: bool


class StallRolled(Event, frozen=True):
    unit: str
    roll: int
    stalled: bool


class PartRigged(Event, frozen=True):
    unit: str
    place: int  # among its faults
    fault: FaultName
    faces: tuple[int, ...]
    through: int


class PartFailed(Event, frozen=True):
    unit: str
    place: int
    fault: FaultName


class Wrecked(Event, frozen=True):
    unit: str
    roll: int | None = None  # the d6 on which it may explode
