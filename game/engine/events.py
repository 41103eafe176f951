"""The facts of a game. docs/replays.md describes them; testers script against these names."""

from typing import TYPE_CHECKING, Annotated, Literal, Union

from msgspec import Meta, Struct

from game.board.geometry import Point
from game.board.shapes import Shape
from game.engine.commands import Ability, GiveOrder, snake_case
from game.engine.scenario import Placement
from game.rules.actions import Action
from game.rules.catalogue import Facing, Location, Passive
from game.rules.collisions import CrashKind
from game.rules.control import Bootleg, Loss, Outcome
from game.rules.criticals import Result
from game.rules.driving import Manoeuvre
from game.rules.figures import Part
from game.rules.firing import Band, Fumble, Mode
from game.rules.fixtures import Patch
from game.rules.pieces import FaultName, Kind
from game.rules.rolls import Modifier, Rolled

MOST_MOVES = 3  # in a phase, at the top of the chart

Decision = Literal["fast_draw", "move_off", "drive", "walk", "act", "declare", "count", "defend"]
Purpose = Literal["stun", "death_save", "dive", "suppression", "edge", "force", "ability", "wire"]
Stake = Literal["fight", "fire", "spot", "ability", "sideswipe"]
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
    moves: Annotated[int, Meta(ge=0, le=MOST_MOVES)]
    skill: int


class PhaseBegan(Event, frozen=True):
    turn: int
    phase: int
    order: tuple[Slot, ...]


class ActionsBegan(Event, frozen=True):
    pass


class Entrant(Struct, frozen=True):
    """A character's place in a round of a firefight."""

    unit: str
    initiative: int
    most_actions: int


class RoundBegan(Event, frozen=True):
    round: int
    order: tuple[Entrant, ...]


class CountReached(Event, frozen=True):
    count: int
    unit: str


class Declared(Event, frozen=True):
    unit: str
    actions: int


class FastDrawChosen(Event, frozen=True):
    unit: str
    on: bool


class Arrived(Event, frozen=True):
    placement: Placement
    caller: str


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
    extra: bool = False


class Waited(Event, frozen=True):
    unit: str


class TurnPassed(Event, frozen=True):
    side: str


class PhasePassed(Event, frozen=True):
    side: str


class Ordered(Event, frozen=True):
    """`seen` are the enemies in its sight, and `near` those of them that are close enough to matter."""

    unit: str
    given: GiveOrder
    seen: tuple[str, ...] = ()
    near: tuple[str, ...] = ()


class Obeyed(Event, frozen=True):
    """In place of `asked`: a standing order answers."""

    side: str
    decision: Decision
    unit: str
    place: int
    attacker: str | None = None


class OrderEnded(Event, frozen=True):
    unit: str
    reason: str


class StrikingBackChosen(Event, frozen=True):
    unit: str
    on: bool


class Woken(Event, frozen=True):
    unit: str


class Undone(Event, frozen=True):
    """The last command that stood is void, with all its events. `side` had given it."""

    side: str


class Ended(Event, frozen=True):
    winner: str | None
    turn: int
    reason: Literal["objective", "last_standing", "turn_limit", "points"]


# Objectives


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


# Moving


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
    reason: Literal["driver", "coasting", "crash", "reversed", "parked", "panic", "skid", "spin", "stunt"]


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
    purpose: Stake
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
    mode: Mode = "single"
    called: Location | None = None

    @property
    def total(self) -> int:
        return Rolled(self.die, self.roll, self.modifiers).total


class RoundsLanded(Event, frozen=True):
    """How many of several rounds strike `unit`, and the d6 that said so, if one did."""

    unit: str
    rounds: int
    roll: int | None


class Suppressed(Event, frozen=True):
    unit: str
    zone: Shape
    width_m: int
    rounds: int
    save: int
    through: int


class EnteredZone(Event, frozen=True):
    unit: str
    shooter: str


class Thrown(Event, frozen=True):
    unit: str
    grenade: str
    at: Point
    distance: int
    band: Band
    rolled: Rolled
    needed: int
    hit: bool


class Deviated(Event, frozen=True):
    """A grenade or a rocket that missed goes so many metres toward an hour of the clock, north being 12."""

    to: Point
    hour: int
    metres: int


class Exploded(Event, frozen=True):
    weapon: str
    at: Point
    radius: int


class SmokeLaid(Event, frozen=True):
    cloud: Shape
    through: int


class EdgeGained(Event, frozen=True):
    unit: str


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
    """It is unjammed."""

    unit: str


class GunChanged(Event, frozen=True):
    unit: str
    spare: int
    weapon: str


class Dropped(Event, frozen=True):
    unit: str
    item: str
    weapon: str
    melee: bool


class PickedUp(Event, frozen=True):
    unit: str
    item: str
    weapon: str


class Attacked(Event, frozen=True):
    unit: str
    target: str


class StruckBack(Event, frozen=True):
    unit: str
    target: str
    extra: bool = False


# Doors, markers and abilities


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


if TYPE_CHECKING:
    AnyEvent = Event
else:
    AnyEvent = Union[tuple(Event.__subclasses__())]  # noqa: UP007 - lets msgspec pick by `type`
