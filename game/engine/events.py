"""The facts of a game. docs/replays.md describes them; testers script against these names."""

from typing import TYPE_CHECKING, Literal, Union

from msgspec import Struct

from game.board.geometry import Point
from game.engine.commands import snake_case
from game.rules.catalogue import Location
from game.rules.driving import CrashKind
from game.rules.firing import Band, Fumble
from game.rules.pieces import Kind
from game.rules.rolls import Modifier, Rolled

Decision = Literal["move_off", "drive", "walk", "act", "defend"]
Action = Literal["move", "drive", "fire", "aim", "fight", "reload", "unjam", "pick_up"]
Purpose = Literal["stun", "death_save", "dive"]
Cause = Literal["shot", "stray", "own_gun", "blow", "crash", "run_down"]
Fall = Literal["no_hits", "head", "mortal_wound", "failed_save"]


class Event(Struct, frozen=True, tag=snake_case):
    pass


# The turn


class TurnBegan(Event, frozen=True):
    turn: int


class InitiativeRolled(Event, frozen=True):
    unit: str
    rolled: Rolled


class RolledOff(Event, frozen=True):
    unit: str
    rolled: Rolled


class InitiativeSettled(Event, frozen=True):
    order: tuple[str, ...]


class Slot(Struct, frozen=True):
    """A unit's place in a phase's move order."""

    unit: str
    kind: Kind
    speed: int
    factor: int
    moves: int
    skill: int


class PhaseBegan(Event, frozen=True):
    turn: int
    phase: int
    order: tuple[Slot, ...]


class ActionsBegan(Event, frozen=True):
    pass


class Asked(Event, frozen=True):
    """The pending decision. `place` counts along the step's queue; whoever came before was skipped."""

    side: str
    decision: Decision
    unit: str
    place: int
    attacker: str | None = None


class Acted(Event, frozen=True):
    unit: str
    action: Action


class Waited(Event, frozen=True):
    unit: str


class TurnPassed(Event, frozen=True):
    side: str


class Woken(Event, frozen=True):
    unit: str


class Ended(Event, frozen=True):
    winner: str | None
    turn: int
    reason: Literal["objective", "last_standing", "turn_limit"]


# Moving


class Moved(Event, frozen=True):
    unit: str
    path: tuple[Point, ...]
    heading: int
    distance: int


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
    reason: Literal["driver", "coasting", "crash", "reversed"]


class Crashed(Event, frozen=True):
    unit: str
    kind: CrashKind
    into: str | None  # a vehicle
    material: str | None  # or an obstacle; neither at the table's edge


class Dived(Event, frozen=True):
    unit: str
    to: Point


class BailedOut(Event, frozen=True):
    unit: str
    to: Point


# Attacks


class Tested(Event, frozen=True):
    unit: str
    purpose: Purpose
    rolled: Rolled
    needed: int
    passed: bool


class Contested(Event, frozen=True):
    unit: str
    opponent: str
    purpose: Literal["fight", "fire"]
    rolled: Rolled
    against: Rolled


class Aimed(Event, frozen=True):
    unit: str
    target: str
    bonus: int


class Shot(Event, frozen=True):
    unit: str
    target: str
    weapon: str
    distance: int
    band: Band
    die: int
    roll: int
    modifiers: tuple[Modifier, ...]
    needed: int
    hit: bool
    rounds: int  # that left the magazine


class Fumbled(Event, frozen=True):
    unit: str
    roll: int
    result: Fumble


class Reloaded(Event, frozen=True):
    """One action of reloading; at the last, the magazine is full."""

    unit: str
    actions: int
    done: bool


class GunReadied(Event, frozen=True):
    """It is unjammed, or back in hand."""

    unit: str


class Attacked(Event, frozen=True):
    unit: str
    target: str


class StruckBack(Event, frozen=True):
    unit: str
    target: str


# Damage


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


class Fell(Event, frozen=True):
    unit: str
    status: Literal["dying", "dead"]
    reason: Fall


class Damaged(Event, frozen=True):
    unit: str
    damage: int


class Wrecked(Event, frozen=True):
    unit: str


if TYPE_CHECKING:
    AnyEvent = Event
else:
    AnyEvent = Union[tuple(Event.__subclasses__())]  # noqa: UP007 - lets msgspec pick by `type`
