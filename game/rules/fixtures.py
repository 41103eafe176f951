"""What lies or hangs on the table without being a unit: doors, weapons, zones of fire and smoke."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from game.board.geometry import Point
from game.board.shapes import Shape
from game.board.terrain import Obstacle
from game.rules.catalogue import Firearm, MeleeWeapon
from game.rules.rolls import MEDIUM
from game.rules.units import Gun

FOR_GOOD = 10**6  # a clock phase that no game reaches
PatchKind = Literal["oil", "smoke", "spikes", "mines", "sand", "debris", "wire"]


class Door(Struct, frozen=True):
    id: str
    name: str
    material: str
    shape: Shape
    lock: Annotated[int, Meta(ge=0, le=100)] = 0  # its difficulty; 0 when there is none
    locked: bool = False
    open: bool = False
    damage: int = 0
    destroyed: bool = False

    @property
    def difficulty(self) -> int:
        return self.lock or MEDIUM

    @property
    def obstacle(self) -> Obstacle:
        return Obstacle(self.material, "full", self.shape)


class Loose(Struct, frozen=True):
    """A weapon on the ground."""

    id: str
    weapon: Gun | MeleeWeapon
    position: Point


class Zone(Struct, frozen=True):
    """Ground that is being suppressed."""

    shooter: str
    weapon: Firearm
    shape: Shape
    rounds: int
    save: int
    through: int  # the last clock phase


class Patch(Struct, frozen=True):
    """Something in the road."""

    kind: PatchKind
    shape: Shape


class Cloud(Struct, frozen=True):
    shape: Shape
    through: int
