"""What a player can decide. `unit` is the one that the pending decision names."""

import re
from typing import TYPE_CHECKING, Union

from msgspec import Struct

from game.board.geometry import Point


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


class Drive(Command, frozen=True):
    """Make a move, steering in degrees (right is positive). A new `mph` is the driver's action."""

    unit: str
    steer: int = 0
    mph: int | None = None


class MoveOff(Command, frozen=True):
    unit: str
    mph: int
    reverse: bool = False


class Fire(Command, frozen=True):
    unit: str
    target: str


class Aim(Command, frozen=True):
    unit: str
    target: str


class Fight(Command, frozen=True):
    unit: str
    target: str


class Defend(Command, frozen=True):
    unit: str
    strike_back: bool


class Reload(Command, frozen=True):
    unit: str


class Unjam(Command, frozen=True):
    unit: str


class PickUp(Command, frozen=True):
    unit: str


class Wait(Command, frozen=True):
    """Stay put, stay stopped, or take no action."""

    unit: str


class PassTurn(Command, frozen=True):
    """Wait and hold course until next upkeep. The side is still asked to defend, and before a collision."""

    side: str


class Wake(Command, frozen=True):
    """Have a character of the deciding side asked at its next chance to act, even if idle."""

    unit: str


if TYPE_CHECKING:
    AnyCommand = Command
else:
    AnyCommand = Union[tuple(Command.__subclasses__())]  # noqa: UP007 - lets msgspec pick by `type`
