"""Tests, shots, blasts and blows."""

from typing import Literal

from game.board.geometry import Point
from game.board.shapes import Shape
from game.engine.events.base import Event
from game.rules.catalogue import Location
from game.rules.firing import Band, Fumble, Mode
from game.rules.rolls import Modifier, Rolled

Purpose = Literal["stun", "death_save", "dive", "suppression", "edge", "force", "ability", "wire"]
Stake = Literal["fight", "fire", "spot", "ability", "sideswipe"]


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
