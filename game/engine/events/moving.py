"""Moving, on foot and on wheels."""

from typing import Literal

from game.board.geometry import Point
from game.board.shapes import Shape
from game.engine.commands import Action
from game.engine.events.base import Event
from game.rules.catalogue import Passive
from game.rules.collisions import CrashKind
from game.rules.control import Bootleg, Loss, Outcome
from game.rules.driving import Manoeuvre
from game.rules.fixtures import Patch
from game.rules.rolls import Rolled


class Moved(Event, frozen=True):
    unit: str
    path: tuple[Point, ...]
    heading: int
    distance: int
    manoeuvre: Manoeuvre | None = None


class MoveLost(Event, frozen=True):
    unit: str
    place: int


class StanceChanged(Event, frozen=True):
    unit: str
    prone: bool


class Scattered(Event, frozen=True):
    """A bystander runs from gunfire, or goes where it is `steered`."""

    unit: str
    path: tuple[Point, ...]
    heading: int
    steered: bool = False


class Fled(Event, frozen=True):
    unit: str


class RanOn(Event, frozen=True):
    """A vehicle is about to make its move unasked: its side has passed, or nobody is driving."""

    unit: str
    place: int
    driven: bool


class MovedOff(Event, frozen=True):
    unit: str
    mph: int
    reverse: bool


class SpeedChanged(Event, frozen=True):
    unit: str
    mph: int
    reason: Literal[
        "driver", "coasting", "crash", "reversed", "parked", "panic", "skid", "spin", "stunt", "smash"
    ]


class Crashed(Event, frozen=True):
    unit: str
    kind: CrashKind
    into: str | None  # a vehicle
    material: str | None  # or an obstacle; neither at the table's edge


class DualDeclared(Event, frozen=True):
    """The driver's action holds a shot, to be taken in this phase's action step."""

    unit: str


class DualFired(Event, frozen=True):
    """In place of `acted`, since the action was spent with the move."""

    unit: str
    action: Action


class HazardRolled(Event, frozen=True):
    unit: str
    hazard: str
    safe_mph: int
    rolled: Rolled
    outcome: Outcome


class ControlLost(Event, frozen=True):
    unit: str


class ControlRolled(Event, frozen=True):
    unit: str
    rolled: Rolled
    result: Loss


class ControlRegained(Event, frozen=True):
    unit: str


class Skidded(Event, frozen=True):
    """Where the skid leaves it, after its move."""

    unit: str
    roll: int
    to: Point


class Spun(Event, frozen=True):
    """By `degrees`, right being positive, which is less than was rolled if something was in the way."""

    unit: str
    rolled: Rolled | None  # a bootlegger's has its own roll
    degrees: int


class BootleggerRolled(Event, frozen=True):
    unit: str
    rolled: Rolled
    result: Bootleg


class RolledOver(Event, frozen=True):
    unit: str


class Shoved(Event, frozen=True):
    """A bike is flung out of a car's way."""

    unit: str
    to: Point


class Deflected(Event, frozen=True):
    """It glances off a wall."""

    unit: str
    heading: int


class LeftTheTable(Event, frozen=True):
    unit: str


class Laid(Event, frozen=True):
    unit: str
    passive: Passive
    shape: Shape


class SpikesCrossed(Event, frozen=True):
    unit: str
    roll: int


class PatchCleared(Event, frozen=True):
    """A mine has gone off, or a wire has snapped."""

    patch: Patch


class Manned(Event, frozen=True):
    """A character turns to another of its vehicle's mounts, or, with none, to its own gun."""

    unit: str
    mount: int | None


class Seated(Event, frozen=True):
    """It gets in, or changes places with whoever had that seat."""

    unit: str
    vehicle: str
    seat: int


class Dived(Event, frozen=True):
    unit: str
    to: Point


class BailedOut(Event, frozen=True):
    unit: str
    to: Point
    how: Literal["climbs", "thrown", "dragged"] = "climbs"
