"""What a player can decide. `unit` is the one that the pending decision names.

Options are listed in the order of these classes.
"""

import re
from typing import TYPE_CHECKING, Annotated, Literal, Union

from msgspec import Meta, Struct
from msgspec.structs import asdict

from game.board.geometry import Point
from game.rules.catalogue import Location, Passive
from game.rules.driving import Manoeuvre

# What an action was spent on, as a record says it.
Action = Literal[
    "move",
    "drive",
    "fire",
    "suppress",
    "throw",
    "breach",
    "fight",
    "aim",
    "edge",
    "reload",
    "unjam",
    "pick_up",
    "change_gun",
    "stance",
    "door",
    "spot",
    "ability",
    "lay",
    "get_in",
    "get_out",
    "take_wheel",
]

Ability = Literal[
    "rally", "steer", "call_in", "film", "jury_rig", "treat", "freeze", "tip_off", "lock", "unlock"
]
# Which gun one who is aboard uses: one of the vehicle's mounts, counted from 0, its own, or the last used.
Station = int | Literal["hand"] | None
# Every rule set has the simple orders. The lasting ones need `orders_stand`.
SimpleOrder = Literal["cruise", "run", "reload", "fire", "watch"]
GroupOrder = Literal["engage", "go", "charge", "hold"]
OrderKind = Literal[SimpleOrder, GroupOrder, "route"]

MOST_PLOTTED = 36
MOST_IN_A_GROUP = 200


def snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Command(Struct, frozen=True, tag=snake_case):
    pass


class Walk(Command, frozen=True):
    """Move on foot by the shortest way to a point."""

    unit: str
    to: Point


class Charge(Command, frozen=True):
    """Move into contact and fight, as one action. Without `to`, by the nearest way."""

    unit: str
    target: str
    to: Point | None = None


class Climb(Command, frozen=True):
    """Walk to one of the board's ladders, counted from 0, and go up or down it."""

    unit: str
    ladder: int


class Drive(Command, frozen=True):
    """Make a move, steering in degrees (right is positive).

    A sharp turn, a new `mph` or a `manoeuvre` is the driver's action. Any two of a new `mph`, a drift and
    `and_fire` make one dual action. `target` is whom a sideswipe or a strike is aimed at.
    """

    unit: str
    steer: int = 0
    mph: int | None = None
    manoeuvre: Manoeuvre | None = None
    target: str | None = None
    and_fire: bool = False


class MoveOff(Command, frozen=True):
    unit: str
    mph: int
    reverse: bool = False


class Fire(Command, frozen=True):
    """One round, which may be called on a `location`, or a burst of three.

    Naming one of a vehicle's crew as the `target` is a called shot.
    """

    unit: str
    target: str
    burst: bool = False
    location: Location | None = None
    mount: Station = None


class Fight(Command, frozen=True):
    unit: str
    target: str


class Defend(Command, frozen=True):
    unit: str
    strike_back: bool


class FullAuto(Command, frozen=True):
    """Without `rounds`, as many as the gun can fire."""

    unit: str
    targets: tuple[str, ...]
    rounds: int | None = None
    mount: Station = None


class Aim(Command, frozen=True):
    unit: str
    target: str
    mount: Station = None


class Unjam(Command, frozen=True):
    unit: str
    mount: Station = None


class Reload(Command, frozen=True):
    unit: str
    mount: Station = None


class PickUp(Command, frozen=True):
    """Without `item`, the nearest weapon."""

    unit: str
    item: str | None = None


class ChangeGun(Command, frozen=True):
    unit: str
    spare: int = 0


class Throw(Command, frozen=True):
    unit: str
    grenade: str
    at: Point


class Spot(Command, frozen=True):
    unit: str
    target: str


class UseDoor(Command, frozen=True):
    """Open or shut a door, or try to force one that is locked."""

    unit: str
    door: str


class ShootDoor(Command, frozen=True):
    unit: str
    door: str


class ShootScenery(Command, frozen=True):
    """One round at the scenery that stands on a point."""

    unit: str
    at: Point
    mount: Station = None


class UseAbility(Command, frozen=True):
    """`target` is a character, a door or a favour; `at` is where bystanders are steered."""

    unit: str
    ability: Ability
    target: str | None = None
    at: Point | None = None


class TakeWheel(Command, frozen=True):
    unit: str


class GetIn(Command, frozen=True):
    unit: str
    vehicle: str


class Suppress(Command, frozen=True):
    """Fire into a zone centred on a point; by default the narrowest, with as many rounds as can be."""

    unit: str
    at: Point
    width_m: int | None = None
    rounds: int | None = None
    mount: Station = None


class ChangeStance(Command, frozen=True):
    unit: str
    prone: bool


class SeekEdge(Command, frozen=True):
    unit: str


class Lay(Command, frozen=True):
    """Drop a load from one of the vehicle's passives behind it."""

    unit: str
    passive: Passive


class GetOut(Command, frozen=True):
    """From a moving vehicle, it is a jump."""

    unit: str


class Drop(Command, frozen=True):
    """Let go of the gun in hand, or of the melee weapon. It takes no action."""

    unit: str
    melee: bool = False


class Reveal(Command, frozen=True):
    """Turn one's own marker over. Whoever was under it is asked at once, and attacks from ambush."""

    unit: str


class Declare(Command, frozen=True):
    """How many actions to take in this round of a firefight."""

    unit: str
    actions: int


class Wait(Command, frozen=True):
    """Stay put, stay stopped, take no action, or end a review of the side's orders."""

    unit: str


class FastDraw(Command, frozen=True):
    """A standing choice for any character of the deciding side, read at each upkeep."""

    unit: str
    on: bool


class PassTurn(Command, frozen=True):
    """Wait and hold course until next upkeep. The side is still asked to defend, and before a collision."""

    side: str


class PassPhase(Command, frozen=True):
    """As `PassTurn`, until the next phase begins."""

    side: str


class PlottedMove(Struct, frozen=True, omit_defaults=True):
    """One move of a route, as in `Drive`, with the dangers that its driver has accepted.

    `risk` is the chance in a hundred of failing a hazard roll. `meets` is what the move may run into: a
    unit's id, a kind of patch, "wall", "scenery" that gives way, "explosive", "edge" or "suppression".
    """

    steer: int = 0
    mph: int | None = None
    manoeuvre: Manoeuvre | None = None
    target: str | None = None
    risk: int = 0
    meets: tuple[str, ...] = ()


class GiveOrder(Command, frozen=True):
    """Have a unit answer for itself, until it is done or something happens that matters.

    `route` takes `moves`; `go` and `run` a point; `engage`, `charge` and `fire` a target. `engage` and
    `fire` may ask for `burst`. Those two and `reload` may name a `mount`. A simple order is for the deciding
    unit, and any other for any unit of its side.
    """

    unit: str
    order: OrderKind
    target: str | None = None
    to: Point | None = None
    burst: bool = False
    mount: Station = None
    moves: Annotated[tuple[PlottedMove, ...], Meta(max_length=MOST_PLOTTED)] = ()


class OrderGroup(Command, frozen=True):
    """One order for several units, or for a vehicle's whole crew. Any that cannot take it are left out."""

    units: Annotated[tuple[str, ...], Meta(max_length=MOST_IN_A_GROUP)]
    order: GroupOrder
    target: str | None = None
    to: Point | None = None


class CancelOrder(Command, frozen=True):
    """For any unit of the deciding side."""

    unit: str


class AlwaysStrikeBack(Command, frozen=True):
    """A standing choice for any character of the deciding side."""

    unit: str
    on: bool = True


class Wake(Command, frozen=True):
    """Have a character of the deciding side asked at its next chance to act, even if idle."""

    unit: str


class AskAlways(Command, frozen=True):
    """A side's standing choice to be asked at every move and action that no order answers."""

    side: str
    on: bool = True


class Concede(Command, frozen=True):
    """The deciding side gives up."""

    side: str


class Undo(Command, frozen=True):
    """Take back the last command that stands, unless it rolled a die or turned a marker over."""


def unit_named(command: Command) -> str | None:
    """The command's `unit`, if it has that field."""
    unit: str | None = asdict(command).get("unit")
    return unit


WithAGun = Fire | FullAuto | Suppress | Aim | Reload | Unjam | ShootScenery

if TYPE_CHECKING:
    AnyCommand = Command
else:
    AnyCommand = Union[tuple(Command.__subclasses__())]  # noqa: UP007 - lets msgspec pick by `type`
